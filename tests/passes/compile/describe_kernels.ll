; RUN: %opt -passes=chip-describe-kernels | %check

target datalayout = "e-i64:64-G1"

@cells = internal addrspace(3) global [10 x i32] undef

; CHECK: !"chip version 000000 2"
; CHECK: !"chip kernel.plain 000000 {\22alternativePointers\22:[],\22arguments\22:[{\22alignment\22:8,\22kind\22:\22pointer\22,\22size\22:8},{\22alignment\22:2,\22kind\22:\22value\22,\22size\22:2}]
; CHECK-SAME: hasDivergentBarriers\22:false,{{.*}}\22hash\22:\22[[HASH:[0-9a-f]+]]
; CHECK-SAME: usesDoubles\22:false
; CHECK-SAME: usesIndirectPointers\22:false
define spir_kernel void @plain(ptr addrspace(1) %p, i16 %value) {
  store i16 %value, ptr addrspace(1) %p
  ret void
}

; The hash is of the code, not the name.
; CHECK: !"chip kernel.twin {{.*}}[[HASH]]
define spir_kernel void @twin(ptr addrspace(1) %p, i16 %value) {
  store i16 %value, ptr addrspace(1) %p
  ret void
}

; CHECK: !"chip kernel.demanding {{.*}}hasDivergentBarriers\22:true
; CHECK-NOT: [[HASH]]
; CHECK-SAME: staticSharedBytes\22:40
; CHECK-SAME: usesDoubles\22:true
; CHECK-SAME: usesIndirectPointers\22:true
define spir_kernel void @demanding(ptr addrspace(1) %p) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %isFirst = icmp eq i64 %t, 0
  br i1 %isFirst, label %work, label %done
work:
  store i32 1, ptr addrspace(3) @cells
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  %inner = load ptr addrspace(1), ptr addrspace(1) %p
  store double 1.0, ptr addrspace(1) %inner
  br label %done
done:
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
