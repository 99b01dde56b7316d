; RUN: %opt -passes=chip-spill-arguments --kernel='{"arguments":[{"kind":"struct","size":4000},{"kind":"pointer","size":8}]}' | %check

target datalayout = "e-i64:64-G1"

; CHECK: @k(ptr addrspace(1) noalias readonly %0, ptr addrspace(1) %1)
; CHECK: getelementptr i32, ptr addrspace(1) %0, i64 900
define spir_kernel void @k(ptr byval([1000 x i32]) %big, ptr addrspace(1) %out) {
  %element = getelementptr i32, ptr %big, i64 900
  %value = load i32, ptr %element
  store i32 %value, ptr addrspace(1) %out
  ret void
}
