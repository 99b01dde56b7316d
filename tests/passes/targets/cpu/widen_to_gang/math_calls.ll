; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @vectorForms(
; CHECK: [[X:%.*]] = load <4 x float>
; CHECK: [[EXP:%.*]] = call spir_func <4 x float> @_Z15__spirv_ocl_expDv4_f(<4 x float> [[X]])
; CHECK: [[LOG:%.*]] = call spir_func <4 x float> @_Z22__spirv_ocl_native_logDv4_f(<4 x float> [[EXP]])
; CHECK: [[Y:%.*]] = shufflevector <4 x float>
; CHECK: call spir_func <4 x float> @{{.*}}ocl_fma{{.*}}(<4 x float> [[LOG]], <4 x float> [[Y]], <4 x float> [[X]])
; Also for a uniform operand, as the scalar form may round in another way.
; CHECK: %[[UNIFORM:.*]] = call spir_func <4 x float> @_Z15__spirv_ocl_expDv4_f(
; CHECK: extractelement <4 x float> %[[UNIFORM]], i64 0
define spir_kernel void @vectorForms(ptr addrspace(1) %p, float %y) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load float, ptr addrspace(1) %at
  %exp = call float @_Z15__spirv_ocl_expf(float %x)
  %log = call float @_Z22__spirv_ocl_native_logf(float %exp)
  %fma = call float @_Z15__spirv_ocl_fmafff(float %log, float %y, float %x)
  %uniform = call float @_Z15__spirv_ocl_expf(float %y)
  ret void
}

; A function whose vector form is not trusted is called for each active lane in turn.
; CHECK-LABEL: @laneByLane(
; CHECK: [[X:%.*]] = load <4 x float>
; CHECK: [[LANE:%.*]] = call i32 @llvm.cttz.i32
; CHECK: [[OWN:%.*]] = extractelement <4 x float> [[X]], i32 [[LANE]]
; CHECK: call float @_Z18__spirv_ocl_tgammaf(float [[OWN]])
; CHECK: [[ALL:%.*]] = select <4 x i1>
; CHECK: br i1
; CHECK: store <4 x float> [[ALL]]
define spir_kernel void @laneByLane(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load float, ptr addrspace(1) %at
  %gamma = call float @_Z18__spirv_ocl_tgammaf(float %x)
  store float %gamma, ptr addrspace(1) %at
  ret void
}

; One huge angle makes PoCL 7 get the other lanes wrong, so huge angles have a call of their own.
; CHECK-LABEL: @hugeAngles(
; CHECK: [[HUGE:%.*]] = fcmp uge <4 x float>
; CHECK: [[SMALL:%.*]] = select <4 x i1> [[HUGE]], <4 x float> zeroinitializer, <4 x float> [[ANGLES:%.*]]
; CHECK: [[USUAL:%.*]] = call {{.*}}ocl_sinDv4_f(<4 x float> [[SMALL]])
; CHECK: br i1
; CHECK: [[RARE:%.*]] = call {{.*}}ocl_sinDv4_f(<4 x float> [[ANGLES]])
; CHECK: select <4 x i1> [[HUGE]], <4 x float> [[RARE]], <4 x float> [[USUAL]]
define spir_kernel void @hugeAngles(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load float, ptr addrspace(1) %at
  %sine = call float @_Z15__spirv_ocl_sinf(float %x)
  ret void
}

; CHECK-LABEL: @doubleAngles(
; CHECK: [[X:%.*]] = load <4 x double>
; CHECK-NEXT: ocl_sinDv4_d(<4 x double> [[X]])
; CHECK-NEXT: ret void
define spir_kernel void @doubleAngles(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 8
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load double, ptr addrspace(1) %at
  %sine = call double @_Z15__spirv_ocl_sind(double %x)
  ret void
}

declare float @_Z15__spirv_ocl_expf(float)
declare float @_Z22__spirv_ocl_native_logf(float)
declare float @_Z15__spirv_ocl_fmafff(float, float, float)
declare float @_Z18__spirv_ocl_tgammaf(float)
declare float @_Z15__spirv_ocl_sinf(float)
declare double @_Z15__spirv_ocl_sind(double)
declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
