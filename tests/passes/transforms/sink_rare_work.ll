; RUN: sed 's/ROUNDS/2/' "%s" | %chip_opt -passes=chip-sink-rare-work - | %check --check-prefix=FEW
; RUN: sed 's/ROUNDS/1000/' "%s" | %chip_opt -passes=chip-sink-rare-work - | %check --check-prefix=MANY

; One case in five needs the sine, and every round needs the cosine.
; FEW: call float @llvm.cos
; FEW: rare:
; FEW-NEXT: call float @llvm.sin
; FEW-NOT: !prof

; MANY: call float @llvm.sin
; MANY: loop:
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %kinds, float %x) {
entry:
  %sine = call float @llvm.sin.f32(float %x)
  %cosine = call float @llvm.cos.f32(float %x)
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %kind = load volatile i32, ptr addrspace(1) %kinds
  switch i32 %kind, label %latch [ i32 0, label %rare
                                   i32 1, label %other
                                   i32 2, label %other
                                   i32 3, label %other ]

rare:
  store volatile float %sine, ptr addrspace(1) %out
  br label %latch

other:
  store volatile float %x, ptr addrspace(1) %out
  br label %latch

latch:
  store volatile float %cosine, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %goesOn = icmp ult i32 %next, ROUNDS
  br i1 %goesOn, label %loop, label %end

end:
  ret void
}
