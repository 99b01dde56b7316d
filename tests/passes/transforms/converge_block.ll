; RUN: %opt -passes='chip-converge-barriers,chip-converge-barriers-and-warps,chip-order-blocks,chip-clean-for-spirv,function(simplifycfg)' | %check

target datalayout = "e-i64:64-G1"

; Every thread passes the barrier; the stores on either side keep their condition.
; CHECK-LABEL: @earlyReturn(
; CHECK: store i32 1
; CHECK: ControlBarrier
; CHECK-NEXT: br i1
; CHECK: store i32 2
define spir_kernel void @earlyReturn(ptr addrspace(1) %p) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %inside = icmp ult i64 %t, 50
  br i1 %inside, label %work, label %done
work:
  store i32 1, ptr addrspace(1) %p
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  store i32 2, ptr addrspace(1) %p
  br label %done
done:
  ret void
}

; CHECK-LABEL: @uniform(
; CHECK-NEXT: br i1 %everyone
; CHECK-NOT: phi
; CHECK: ret void
define spir_kernel void @uniform(i1 %everyone) {
  br i1 %everyone, label %work, label %done
work:
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  br label %done
done:
  ret void
}

; The loop goes on while any thread's does.
; CHECK-LABEL: @loop(
; CHECK: select i1 {{.*}}, i32 %x, i32 0
; CHECK: @__chip_shuffle_v1
; CHECK-DAG: @votes
; CHECK-DAG: call {{.*}}ControlBarrier
define spir_kernel void @loop(i32 %x) {
entry:
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  br label %round
round:
  %i = phi i64 [ 0, %entry ], [ %next, %round ]
  call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 1)
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %t
  br i1 %again, label %round, label %done
done:
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
declare i32 @__chip_shuffle_v1(i32, i32, i32) convergent
