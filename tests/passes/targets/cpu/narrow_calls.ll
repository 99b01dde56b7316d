; RUN: %opt -passes=chip-narrow-calls | %check

target datalayout = "e-i64:64-G1"

; In the kernel, only the calls to functions that stay change.
; CHECK-LABEL: define spir_kernel void @k(
; CHECK: store <16 x float> %{{.*}}, ptr [[ARGUMENT:%.*]], align
; CHECK: call void @wide(ptr [[ARGUMENT]], <8 x float> zeroinitializer, <16 x i1> zeroinitializer, ptr [[RESULT:%.*]])
; CHECK: [[Y:%.*]] = load <16 x float>, ptr [[RESULT]]
; CHECK: call <16 x float> @_Z15__spirv_ocl_expDv16_f(<16 x float> [[Y]])
; CHECK: call <16 x i32> @gather(
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load <16 x float>, ptr addrspace(1) %p
  %y = call <16 x float> @wide(<16 x float> %x, <8 x float> zeroinitializer, <16 x i1> zeroinitializer)
  %exp = call <16 x float> @_Z15__spirv_ocl_expDv16_f(<16 x float> %y)
  %gathered = call <16 x i32> @gather(ptr addrspace(1) %p)
  call void @conversions(ptr addrspace(1) %p)
  ret void
}

; A vector of more than 256 bits goes through memory, or to a built-in in parts.
; CHECK-LABEL: define internal void @wide(ptr %0, <8 x float> %1, <16 x i1> %2, ptr %3)
; CHECK: [[X:%.*]] = load <16 x float>, ptr %0
; CHECK: [[LOW:%.*]] = shufflevector <16 x float> [[X]], {{.*}} <i32 0, i32 1,
; CHECK: [[FIRST:%.*]] = call spir_func <8 x float> @_Z15__spirv_ocl_expDv8_f(<8 x float> [[LOW]])
; CHECK: [[HIGH:%.*]] = shufflevector <16 x float> [[X]], {{.*}} <i32 8, i32 9,
; CHECK: [[SECOND:%.*]] = call spir_func <8 x float> @_Z15__spirv_ocl_expDv8_f(<8 x float> [[HIGH]])
; CHECK: [[EXP:%.*]] = shufflevector <8 x float> [[FIRST]], <8 x float> [[SECOND]]
; CHECK: %square = fmul <16 x float> [[EXP]], [[EXP]]
; CHECK: store <16 x float> %square, ptr %3
define internal <16 x float> @wide(<16 x float> %x, <8 x float> %narrow, <16 x i1> %mask) noinline {
  %exp = call <16 x float> @_Z15__spirv_ocl_expDv16_f(<16 x float> %x)
  %square = fmul <16 x float> %exp, %exp
  ret <16 x float> %square
}

; The translator turns conversions and NaN tests into calls. A gather helper is inlined.
; CHECK-LABEL: define internal void @conversions(
; CHECK: load <16 x i32>
; CHECK-COUNT-4: sitofp <4 x i32> %{{.*}} to <4 x double>
; CHECK-COUNT-4: fcmp uno <4 x double>
; CHECK: %less = fcmp olt <16 x double>
; CHECK: %flags = sext <16 x i1>
; CHECK: %bits = bitcast <16 x double>
define internal void @conversions(ptr addrspace(1) %p) noinline {
  %x = call <16 x i32> @gather(ptr addrspace(1) %p)
  %real = sitofp <16 x i32> %x to <16 x double>
  %isNan = fcmp uno <16 x double> %real, %real
  %less = fcmp olt <16 x double> %real, zeroinitializer
  %flags = sext <16 x i1> %less to <16 x i32>
  %bits = bitcast <16 x double> %real to <16 x i64>
  ret void
}

define internal <16 x i32> @gather(ptr addrspace(1) %p) {
  %x = load <16 x i32>, ptr addrspace(1) %p
  ret <16 x i32> %x
}

declare <16 x float> @_Z15__spirv_ocl_expDv16_f(<16 x float>)
