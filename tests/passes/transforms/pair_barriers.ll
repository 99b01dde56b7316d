; RUN: %opt -passes=chip-pair-barriers | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @k(
; CHECK-NOT: ControlBarrier
; CHECK: resume:
; CHECK: switch
; CHECK: wait:
; CHECK: ControlBarrier
; CHECK-NEXT: br label %resume
define spir_kernel void @k() {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %isFirstWarp = icmp ult i64 %t, 32
  br i1 %isFirstWarp, label %producer, label %consumer
producer:
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  br label %done
consumer:
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  br label %done
done:
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
