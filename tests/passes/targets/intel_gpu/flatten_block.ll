; RUN: %opt -passes=chip-flatten-block | %check

target datalayout = "e-i64:64-G1"

; CHECK: @k(ptr addrspace(1) %0, i32 %1, i32 %2, i32 %3)
; CHECK: LocalInvocationIdi(i32 0)
; CHECK: udiv i32 1048575, %1
; CHECK-NOT: call {{.*}}LocalInvocationIdi(i32 1)
define spir_kernel void @k(ptr addrspace(1) %p) {
  %y = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  store i64 %y, ptr addrspace(1) %p
  ret void
}
declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
