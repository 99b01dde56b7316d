// The instructions of inline assembly that compute something; see lower_assembly.cpp. A function's
// name is the mnemonic, with underscores for dots, and its parameters are the source operands.
#include <hip/device/amd/arithmetic.h>
#include <hip/device/amd/dot_products.h>
#include <hip/device/barriers.h>
#include <hip/device/clocks.h>
#include <hip/device/warp.h>

#include "state.h"

#define INSTRUCTION(Result, mnemonic) extern "C" __device__ Result __chip_asm_##mnemonic

namespace {

using Halves = __chip_packed<_Float16, 2>;
using Shorts = __chip_packed<short, 2>;

__device__ U32 lowBits(U32 count) { return count >= 32 ? ~0u : (1u << count) - 1; }

}  // namespace

// AMD's. Those with a c after the count add to their destination.
INSTRUCTION(float, v_dot2_f32_f16)(U32 a, U32 b, float sum) {
  return __builtin_amdgcn_fdot2(__builtin_bit_cast(Halves, a), __builtin_bit_cast(Halves, b), sum,
                                false);
}
INSTRUCTION(float, v_dot2c_f32_f16)(float sum, U32 a, U32 b) {
  return __chip_asm_v_dot2_f32_f16(a, b, sum);
}
INSTRUCTION(float, v_dot2acc_f32_f16)(float sum, U32 a, U32 b) {
  return __chip_asm_v_dot2_f32_f16(a, b, sum);
}
INSTRUCTION(int, v_dot2_i32_i16)(U32 a, U32 b, int sum) {
  return __builtin_amdgcn_sdot2(__builtin_bit_cast(Shorts, a), __builtin_bit_cast(Shorts, b), sum,
                                false);
}
INSTRUCTION(int, v_dot4_i32_i8)(int a, int b, int sum) {
  return __builtin_amdgcn_sdot4(a, b, sum, false);
}
INSTRUCTION(int, v_dot4c_i32_i8)(int sum, int a, int b) {
  return __chip_asm_v_dot4_i32_i8(a, b, sum);
}
INSTRUCTION(U32, v_dot4_u32_u8)(U32 a, U32 b, U32 sum) {
  return __builtin_amdgcn_udot4(a, b, sum, false);
}
INSTRUCTION(int, v_dot8_i32_i4)(int a, int b, int sum) {
  return __builtin_amdgcn_sdot8(a, b, sum, false);
}
INSTRUCTION(U32, v_perm_b32)(U32 high, U32 low, U32 selectors) {
  return __builtin_amdgcn_perm(high, low, selectors);
}
INSTRUCTION(void, s_barrier)() { __syncthreads(); }

// PTX's special registers.
INSTRUCTION(U32, register_laneid)() { return __lane_id(); }
INSTRUCTION(U32, register_warpid)() { return __chip_thread_in_block() / warpSize; }
INSTRUCTION(U32, register_lanemask_eq)() { return __lanemask_eq(); }
INSTRUCTION(U32, register_lanemask_lt)() { return __lanemask_lt(); }
INSTRUCTION(U32, register_lanemask_le)() { return ~__lanemask_gt(); }
INSTRUCTION(U32, register_lanemask_gt)() { return __lanemask_gt(); }
INSTRUCTION(U32, register_lanemask_ge)() { return ~__lanemask_lt(); }
INSTRUCTION(U32, register_clock)() { return clock64(); }
INSTRUCTION(U64, register_clock64)() { return clock64(); }
INSTRUCTION(U64, register_globaltimer)() { return wall_clock64(); }
#define AXIS(axis)                                                    \
  INSTRUCTION(U32, register_tid_##axis)() { return threadIdx.axis; }  \
  INSTRUCTION(U32, register_ntid_##axis)() { return blockDim.axis; }  \
  INSTRUCTION(U32, register_ctaid_##axis)() { return blockIdx.axis; } \
  INSTRUCTION(U32, register_nctaid_##axis)() { return gridDim.axis; }
AXIS(x)
AXIS(y)
AXIS(z)

INSTRUCTION(U32, activemask_b32)() { return __activemask(); }
INSTRUCTION(void, bar_sync)(U32) { __syncthreads(); }
INSTRUCTION(void, barrier_sync)(U32) { __syncthreads(); }
INSTRUCTION(void, bar_warp_sync)(U32 mask) { __syncwarp(mask); }

// Each bit of the table is the result for one combination of the three inputs' bits.
INSTRUCTION(U32, lop3_b32)(U32 a, U32 b, U32 c, U32 table) {
  U32 result = 0;
#pragma unroll
  for (U32 row = 0; row < 8; ++row)
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

// A selector's top bit asks for the byte's sign in its place.
INSTRUCTION(U32, prmt_b32)(U32 low, U32 high, U32 selectors) {
  const U32 bytes = __byte_perm(low, high, selectors);
  U32 signs = 0;
#pragma unroll
  for (U32 i = 0; i < 4; ++i) signs |= (selectors >> (4 * i + 3) & 1) * 0xff << 8 * i;
  return (bytes & ~signs) | ((bytes >> 7 & 0x01010101) * 0xff & signs);
}

INSTRUCTION(U32, bfe_u32)(U32 word, U32 place, U32 length) {
  return place % 256 < 32 ? word >> place % 256 & lowBits(length % 256) : 0;
}
INSTRUCTION(U64, bfe_u64)(U64 word, U32 place, U32 length) {
  return place % 256 < 64
             ? word >> place % 256 & (length % 256 < 64 ? (1ul << length % 256) - 1 : ~0ul)
             : 0;
}
INSTRUCTION(int, bfe_s32)(int word, U32 place, U32 length) {
  const int shifted = word >> (place % 256 < 32 ? place % 256 : 31);
  return length % 256 >= 32 ? shifted : __builtin_amdgcn_sbfe(shifted, 0, length);
}
INSTRUCTION(U32, bfi_b32)(U32 field, U32 word, U32 place, U32 length) {
  if (place % 256 >= 32) return word;
  const U32 mask = lowBits(length % 256) << place % 256;
  return (word & ~mask) | (field << place % 256 & mask);
}
INSTRUCTION(U32, bfind_u32)(U32 word) { return 31 - __clz(word); }
INSTRUCTION(U32, brev_b32)(U32 word) { return __brev(word); }
INSTRUCTION(U32, clz_b32)(U32 word) { return __clz(word); }
INSTRUCTION(U32, popc_b32)(U32 word) { return __popc(word); }
INSTRUCTION(U32, shf_l_wrap_b32)(U32 low, U32 high, U32 bits) {
  return __funnelshift_l(low, high, bits);
}
INSTRUCTION(U32, shf_r_wrap_b32)(U32 low, U32 high, U32 bits) {
  return __funnelshift_r(low, high, bits);
}
INSTRUCTION(U32, shf_l_clamp_b32)(U32 low, U32 high, U32 bits) {
  return __funnelshift_lc(low, high, bits);
}
INSTRUCTION(U32, shf_r_clamp_b32)(U32 low, U32 high, U32 bits) {
  return __funnelshift_rc(low, high, bits);
}

INSTRUCTION(int, dp4a_u32_u32)(U32 a, U32 b, int sum) {
  return __chip_dot_bytes(false, a, false, b, sum);
}
INSTRUCTION(int, dp4a_s32_u32)(U32 a, U32 b, int sum) {
  return __chip_dot_bytes(true, a, false, b, sum);
}
INSTRUCTION(int, dp4a_u32_s32)(U32 a, U32 b, int sum) {
  return __chip_dot_bytes(false, a, true, b, sum);
}
INSTRUCTION(int, dp4a_s32_s32)(U32 a, U32 b, int sum) {
  return __chip_dot_bytes(true, a, true, b, sum);
}
INSTRUCTION(U32, mul_hi_u32)(U32 a, U32 b) { return __umulhi(a, b); }
INSTRUCTION(U64, mul_wide_u32)(U32 a, U32 b) { return U64{a} * b; }

INSTRUCTION(float, rcp_approx_f32)(float x) { return 1 / x; }
INSTRUCTION(float, rsqrt_approx_f32)(float x) { return rsqrtf(x); }
INSTRUCTION(float, sqrt_approx_f32)(float x) { return sqrtf(x); }
INSTRUCTION(float, ex2_approx_f32)(float x) { return __exp2f(x); }
INSTRUCTION(float, lg2_approx_f32)(float x) { return __log2f(x); }
INSTRUCTION(float, sin_approx_f32)(float x) { return __sinf(x); }
INSTRUCTION(float, cos_approx_f32)(float x) { return __cosf(x); }
INSTRUCTION(float, tanh_approx_f32)(float x) { return tanhf(x); }
