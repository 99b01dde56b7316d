; RUN: %opt -passes='chip-vectorise,function(dce)' --target='{"blocks":{"widthFactor":16}}' | %check

target datalayout = "e-i64:64-G1"

; Neighbouring threads' elements are one vector, under the mask of the branch.
; CHECK-LABEL: @guarded(ptr addrspace(1) %0, i32 %1, i32 %2, i32 %3, i32 %4)
; CHECK: %[[MASK:.*]] = icmp slt <16 x i32>
; CHECK: @llvm.masked.load.v16f32.p1({{.*}} %[[MASK]],
; CHECK: fmul <16 x float>
; CHECK: @llvm.masked.store.v16f32.p1({{.*}} %[[MASK]])
; CHECK-NOT: gather
define spir_kernel void @guarded(ptr addrspace(1) %p, i32 %n) {
  %x = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %i = trunc i64 %x to i32
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %work, label %done
work:
  %at = getelementptr float, ptr addrspace(1) %p, i32 %i
  %old = load float, ptr addrspace(1) %at
  %new = fmul float %old, 2.0
  store float %new, ptr addrspace(1) %at
  br label %done
done:
  ret void
}
declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
