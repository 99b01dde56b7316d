; RUN: %opt -passes=chip-shorten-math | %check -DRINT=LLVM.roundeven.v2f32
; RUN: %opt -passes=chip-shorten-math --target='{"maskedAccesses":false}' | %check -DRINT=_Z16__spirv_ocl_rint

; CHECK: [[ROUND:%.*]] = call {{.*}} @[[RINT]]
; CHECK: [[ABOVE:%.*]] = fcmp ogt <2 x float> [[ROUND]],
; CHECK: select <2 x i1> [[ABOVE]], <2 x float> [[ROUND]],
; The driver chooses between the two zeros.
; CHECK: call {{.*}}ocl_fmin
define <2 x float> @f(<2 x float> %x) {
  %round = call <2 x float> @_Z16__spirv_ocl_rintDv2_f(<2 x float> %x)
  %low = call <2 x float> @_Z16__spirv_ocl_fmaxDv2_fS_(<2 x float> <float -8.0, float -8.0>, <2 x float> %round)
  %high = call <2 x float> @_Z16__spirv_ocl_fminDv2_fS_(<2 x float> %low, <2 x float> zeroinitializer)
  ret <2 x float> %high
}

declare <2 x float> @_Z16__spirv_ocl_rintDv2_f(<2 x float>)
declare <2 x float> @_Z16__spirv_ocl_fmaxDv2_fS_(<2 x float>, <2 x float>)
declare <2 x float> @_Z16__spirv_ocl_fminDv2_fS_(<2 x float>, <2 x float>)
