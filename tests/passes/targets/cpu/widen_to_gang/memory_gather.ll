; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; Addresses with no known stride go to a helper, one for each type, alignment and address space.

; CHECK-LABEL: @indexed(
; CHECK: [[OFFSETS:%.*]] = load <4 x i64>
; CHECK: [[AT:%.*]] = add <4 x i64> %{{.*}}, [[OFFSETS]]
; CHECK: [[X:%.*]] = call spir_func <4 x float> @gather_f4_4_1(<4 x i64> [[AT]], <4 x i1>
; CHECK: call spir_func <4 x float> @gather_f4_4_1(
; CHECK: call spir_func void @scatter_f4_4_1(<4 x i64> [[AT]], {{.*}} [[X]])
; CHECK: call spir_func <4 x i16> @gather_i2_1_3(
define spir_kernel void @indexed(ptr addrspace(1) %p, ptr addrspace(3) %tile) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 8
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %index = load i64, ptr addrspace(1) %at
  %element = getelementptr i8, ptr addrspace(1) %p, i64 %index
  %x = load float, ptr addrspace(1) %element
  %again = load float, ptr addrspace(1) %element
  store float %x, ptr addrspace(1) %element
  %cell = getelementptr i8, ptr addrspace(3) %tile, i64 %index
  %y = load i16, ptr addrspace(3) %cell, align 1
  ret void
}

; A helper first tests whether the addresses are contiguous after all. If they are not, the
; inactive lanes access a dummy variable, which saves a branch for each lane.
; CHECK-LABEL: define internal spir_func <4 x float> @gather_f4_4_1(<4 x i64> %0, <4 x i1> %1)
; CHECK: [[DUMMY:%.*]] = alloca i64
; CHECK: [[EXPECTED:%.*]] = add <4 x i64> %{{.*}}, <i64 0, i64 4, i64 8, i64 12>
; CHECK: icmp ne <4 x i64> %{{.*}}, [[EXPECTED]]
; CHECK: br i1
; CHECK: ptrtoint ptr [[DUMMY]]
; CHECK: select <4 x i1> %1,
; CHECK-COUNT-4: load float, ptr addrspace(1)
; CHECK: @llvm.masked.load.v4f32.p1({{.*}} <4 x i1> %1,

; CHECK-LABEL: define internal spir_func void @scatter_f4_4_1(<4 x i64> %0, <4 x i1> %1, <4 x float> %2)
; CHECK: select <4 x i1> %1,
; CHECK-COUNT-4: store float
; CHECK: @llvm.masked.store.v4f32.p1(<4 x float> %2, {{.*}} <4 x i1> %1)

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
