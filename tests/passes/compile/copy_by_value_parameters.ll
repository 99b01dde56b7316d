; RUN: %opt -passes=chip-copy-by-value-parameters | %check

target datalayout = "e-i64:64-G1"

%Pair = type { i32, float }

; What was inferred of the parameter held for the copy, which the function now makes itself.
; CHECK-LABEL: define void @changes(ptr align 16 %pair) {
; CHECK-NEXT: [[COPY:%.*]] = alloca %Pair, align 16
; CHECK-NEXT: @llvm.memcpy{{.*}}(ptr align 16 [[COPY]], ptr align 16 %pair, i64 8,
; CHECK-NEXT: store i32 1, ptr [[COPY]]
define void @changes(ptr writeonly byval(%Pair) align 16 %pair) memory(argmem: write) {
  store i32 1, ptr %pair
  ret void
}

; CHECK-LABEL: define void @generic(ptr addrspace(4) %pair)
; CHECK: [[COPY:%.*]] = addrspacecast ptr %{{.*}} to ptr addrspace(4)
; CHECK: store i32 1, ptr addrspace(4) [[COPY]]
define void @generic(ptr addrspace(4) byval(%Pair) %pair) {
  store i32 1, ptr addrspace(4) %pair
  ret void
}

; CHECK-LABEL: define void @returns(ptr %result)
; CHECK-NEXT: ret void
define void @returns(ptr sret(%Pair) %result) {
  ret void
}

; A kernel keeps byval. The callee now reads the caller's memory, so the call is no tail call.
; CHECK-LABEL: @k(ptr byval(%Pair) %pair, ptr %function)
; CHECK-NEXT: {{^}}  call void @changes(ptr align 16 %pair){{$}}
; CHECK-NEXT: call void %function(ptr %pair)
; CHECK-NEXT: call void @returns(ptr %pair)
define spir_kernel void @k(ptr byval(%Pair) %pair, ptr %function) {
  tail call void @changes(ptr byval(%Pair) align 16 %pair) memory(argmem: write)
  call void %function(ptr byval(%Pair) %pair)
  call void @returns(ptr sret(%Pair) %pair)
  ret void
}
