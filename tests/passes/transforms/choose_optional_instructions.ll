; RUN: %opt -passes=chip-choose-optional-instructions | %check --check-prefix=PLAIN
; RUN: %opt -passes=chip-choose-optional-instructions,chip-lower-optional-instructions --target='{"kind":"nvidia","nvidiaArchitecture":80}' | %check --check-prefixes=PTX,SM80
; RUN: %opt -passes=chip-choose-optional-instructions,chip-lower-optional-instructions --target='{"kind":"nvidia","nvidiaArchitecture":90}' | %check --check-prefixes=PTX,SM90

; PLAIN-COUNT-4: store i32 %software
; PTX: asm "fma.rn.bf16x2 $0, $1, $2, $3;", "=r,r,r,r"(i32 %a, i32 %a, i32 %a)
; PTX: asm "cvt.rmi.s32.f32 $0, $1;", "=r,f"(float %x)
; SM80: store i32 %software, ptr addrspace(1) %known
; SM90: asm "cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;", "=h,f,f"(float %x, float %y)
; PTX: store i32 %software, ptr addrspace(1) %unknown
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %known, ptr addrspace(1) %unknown, i32 %a, float %x, float %y, i32 %software) {
  %fma = call i32 @__chip_fma_bfloat16_v1(i32 %a, i32 %a, i32 %a, i32 %software)
  store i32 %fma, ptr addrspace(1) %out
  %floor = call i32 @__chip_ptx_v1_cvt_rmi_s32_f32(float %x, i32 %software)
  store i32 %floor, ptr addrspace(1) %out
  %e4m3 = call i32 @__chip_round_to_fp8_v1(i32 0, float %x, float %y, i32 %software)
  store i32 %e4m3, ptr addrspace(1) %known
  %any = call i32 @__chip_round_to_fp8_v1(i32 %a, float %x, float %y, i32 %software)
  store i32 %any, ptr addrspace(1) %unknown
  ret void
}

declare i32 @__chip_fma_bfloat16_v1(i32, i32, i32, i32)
declare i32 @__chip_ptx_v1_cvt_rmi_s32_f32(float, i32)
declare i32 @__chip_round_to_fp8_v1(i32, float, float, i32)
