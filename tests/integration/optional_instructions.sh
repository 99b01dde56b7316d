#!/usr/bin/env bash
# What is software elsewhere uses the instructions of the NVIDIA GPUs that have them, and assembles.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

cat >kernels.hip <<'EOF'
#include <hip/hip_fp8.h>

extern "C" __global__ void onPairs(__hip_bfloat162* x) {
  x[0] = __hfma2(x[1], x[2], x[3] * x[4] - x[5]);
}
extern "C" __global__ void roundPair(__hip_bfloat162* to, const float2* from) {
  *to = __float22bfloat162_rn(*from);
}
extern "C" __global__ void scaleOcp(__hip_fp8x4_e4m3* x, float scale) {
  *x = __hip_fp8x4_e4m3(float4(*x) * scale);
}
extern "C" __global__ void scaleFnuz(__hip_fp8x2_e4m3_fnuz* x, float scale) {
  *x = __hip_fp8x2_e4m3_fnuz(float2(*x) * scale);
}
extern "C" __global__ void anyFormat(__hip_fp8_storage_t* to, float x, int format) {
  *to = __hip_cvt_float_to_fp8(x, __HIP_SATFINITE, __hip_fp8_interpretation_t(format));
}
extern "C" __global__ void roundDown(int* to, float x, double y) {
  *to = __float2int_rd(__fmaf_rd(x, x, __double2float_rd(__dmul_rd(y, y))));
}
extern "C" __global__ void rotate(unsigned* x, unsigned by) {
  *x = *x << (by & 31) | *x >> (-by & 31);
}
EOF
quietly "$hipcc" -O3 --genco kernels.hip -o kernels.co

for architecture in 90 80 75; do
  "$build/libexec/chip/chip-kernels" kernels.co "$architecture" \
    '{"kind":"nvidia","nvidiaArchitecture":'"$architecture}" >list
  if ((architecture >= 80)); then
    has onPairs 'fma\.rn\.bf16x2' '\.f32'
    has roundPair 'cvt\.rn\.bf16x2' 'shr\.|or\.b32'
  else
    has onPairs '\.f32' 'bf16'
  fi
  if ((architecture >= 90)); then
    has scaleOcp 'satfinite\.e4m3x2' 'setp\.'
    has scaleFnuz 'satfinite\.e4m3x2' 'm(in|ax)\.u32'
  else
    has scaleOcp 'setp\.' 'e4m3x2'
  fi
  has roundDown 'cvt\.rmi\.s32\.f32' 'setp\.|\.rn\.'
  has rotate 'shf\.l\.wrap' 'or\.b32'
  has anyFormat 'setp\.' 'satfinite'
  assembles "$architecture" "$architecture"/*.ptx
done
