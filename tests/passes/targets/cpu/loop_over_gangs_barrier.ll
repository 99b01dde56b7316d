; RUN: %opt -passes=chip-loop-over-gangs | %check --implicit-check-not='call {{.*}}{{__chip_|ControlBarrier}}'

target datalayout = "e-i64:64-G1"

; Each of four resident gangs has a frame with its resume state, and a slot for each value that is
; live across the barrier. A mask is spilled as bytes.
; CHECK-LABEL: @k(
; CHECK: alloca [768 x i8], align 64, !chip.spills
; CHECK-NOT: alloca
; CHECK: %live = load <16 x float>
; CHECK-DAG: store <16 x float> %live, ptr %
; CHECK-DAG: [[BYTES:%.*]] = sext <16 x i1> %mask to <16 x i8>
; CHECK-DAG: store <16 x i8> [[BYTES]], ptr %
; CHECK-NOT: store <16 x i32>
; CHECK-DAG: [[LIVE:%.*]] = load <16 x float>, ptr %
; CHECK-DAG: [[MASK:%.*]] = icmp slt <16 x i8>
; CHECK: select <16 x i1> [[MASK]], <16 x float> [[LIVE]]
; The state is zero once a gang has finished, and (1 << 2) | 1 at the first barrier.
; CHECK: phi i32 {{.*}}[ 5, {{.*}}[ 0,
define spir_kernel void @k(ptr addrspace(1) %p, i32 %gangs) "chip-gang"="16,1,4" {
  call void @__chip_gang_count(i32 %gangs)
  %gang = call i32 @__chip_gang_index()
  %live = load <16 x float>, ptr addrspace(1) %p
  %dead = load <16 x i32>, ptr addrspace(1) %p
  %mask = icmp eq <16 x i32> %dead, zeroinitializer
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  %result = select <16 x i1> %mask, <16 x float> %live, <16 x float> zeroinitializer
  store <16 x float> %result, ptr addrspace(1) %p
  ret void
}

declare void @__chip_gang_count(i32)
declare i32 @__chip_gang_index()
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
