; RUN: %opt -passes=chip-loop-over-gangs | %check --implicit-check-not='call {{.*}}{{__chip_|ControlBarrier}}'

target datalayout = "e-i64:64-G1"

; A gang that spins lets the others run, and those at a barrier are held until no gang has yielded.
; CHECK-LABEL: @k(
; CHECK: [[FROM:%.*]] = select i1 %{{.*}}, i32 2, i32
; CHECK-DAG: and i32 [[FROM]], 1
; CHECK-DAG: and i32 %{{.*}}, 2
; CHECK: [[HELD:%.*]] = and i1
; CHECK: select i1 [[HELD]], i32 0, i32 [[FROM]]
; The yield is stop 1 of kind 2, and the barrier is stop 2 of kind 1.
; CHECK: phi i32 {{.*}}[ 6, {{.*}}[ 9, {{.*}}[ 0,
define spir_kernel void @k(ptr addrspace(1) %p, i32 %gangs) "chip-gang"="16,1,4" {
  call void @__chip_gang_count(i32 %gangs)
  %gang = call i32 @__chip_gang_index()
  br label %poll
poll:
  %ready = load volatile i1, ptr addrspace(1) %p
  br i1 %ready, label %exit, label %wait
wait:
  call void @__chip_yield()
  br label %poll
exit:
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  ret void
}

declare void @__chip_gang_count(i32)
declare i32 @__chip_gang_index()
declare void @__chip_yield()
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
