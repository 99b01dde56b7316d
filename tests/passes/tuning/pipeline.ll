; DEFINE: %{kernel} = '{"arguments":[{"size":8},{"size":8},{"size":4}],"followedPointers":[{"argument":0},{"argument":1}],"integers":[{"argument":2,"size":4}]}'
; RUN: %opt -passes=chip-tune --kernel=%{kernel} --target='{"facts":{"block":[64,1,1],"pointers":[{"traits":16},{"traits":16}],"integers":[{"traits":1,"value":3}]}}' | %check
; RUN: %opt -passes=chip-legalise-values | %check --check-prefix=LEGAL

; The loop is unrolled, its sum stays in a register, and the result is legal for SPIR-V again.
; CHECK-COUNT-2: load i32
; CHECK-NOT: {{load|br |llvm.smax}}
; CHECK: store i32
; CHECK-NEXT: ret void

; LEGAL: select
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  br label %loop

loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %term = load i32, ptr addrspace(1) %in
  %old = load i32, ptr addrspace(1) %out
  %positive = call i32 @llvm.smax.i32(i32 %old, i32 0)
  %sum = add i32 %positive, %term
  store i32 %sum, ptr addrspace(1) %out
  %next = add nsw i32 %round, 1
  %goesOn = icmp slt i32 %next, %n
  br i1 %goesOn, label %loop, label %end

end:
  ret void
}
