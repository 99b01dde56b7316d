#!/usr/bin/env bash
# Common idioms compile without the slow forms that an optimiser for CPUs would give them.
source "$(dirname "$0")/common.sh"

cat >idioms.hip <<'EOF'
#include <hip/hip_runtime.h>

extern "C" __global__ void clearRow(double* rows, int width) {
  double* row = rows + size_t{threadIdx.x} * width;
  for (int i = 0; i < width; ++i) row[i] = 0;
}

extern "C" __global__ void copyRow(float* to, const float* from, int width) {
  __builtin_memcpy(to + threadIdx.x * width, from, width * sizeof(float));
}

extern "C" __global__ void slideWindow(int* sums, const char* text, int length) {
  char window[5] = {};
  for (int i = 0; i < length; ++i) {
    for (int j = 0; j < 4; ++j) window[j] = window[j + 1];
    window[4] = text[i];
    int sum = 0;
    for (int j = 0; j < 5; ++j) sum += window[j] << j;
    sums[i] = sum;
  }
}

extern "C" __global__ void readPastTile(float* sums, const float* values, int width) {
  __shared__ float tile[256];
  const int t = threadIdx.x;
  tile[t] = values[t];
  __syncthreads();
  float sum = 0;
  for (int i = t; i < t + width; ++i) sum += i < 256 ? tile[i] : values[i];
  sums[t] = sum;
}

extern "C" __global__ void multiplyPair(float* products, const float2* pairs, int count) {
  const float2 own = pairs[threadIdx.x];
  for (int i = 0; i < count; ++i) products[i] = own.x * products[i] + own.y;
}
EOF
quietly "$hipcc" -O3 --genco idioms.hip -o idioms.co
"$build/libexec/chip/chip-kernels" idioms.co images '{"kind":"nvidia","nvidiaArchitecture":80}' >list

has clearRow 'st\.global\.[fu]64' 'st\.global\.u8'
has copyRow 'st\.global\.[fu]32' 'st\.global\.u8'
has slideWindow 'st\.global' '\.local'
has readPastTile 'ld\.shared\.f32' 'ld\.f32'
has multiplyPair 'ld\.global(\.nc)?\.v2' 'ld\.global(\.nc)?\.u32'

cat >matrices.hip <<'EOF'
#include <hip/hip_runtime.h>

template <int N>
using Halves = _Float16 __attribute__((ext_vector_type(N)));
template <int N>
using Floats = float __attribute__((ext_vector_type(N)));

#ifdef __gfx1100__
extern "C" __global__ void product(Floats<8>* c, const Halves<16>* a) {
  const int t = threadIdx.x;
  c[t] = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a[t], a[t + 32], c[t]);
}
#elif defined(__gfx942__)
extern "C" __global__ void product(Floats<4>* c, const Halves<4>* a) {
  const int t = threadIdx.x;
  c[t] = __builtin_amdgcn_mfma_f32_16x16x16f16(a[t], a[t + 64], c[t], 0, 0, 0);
}
#endif
EOF
for chip in gfx1100 gfx942; do
  quietly "$hipcc" -O3 --genco --offload-arch="$chip" matrices.hip -o matrices.co
  "$build/libexec/chip/chip-kernels" matrices.co images '{"kind":"nvidia","nvidiaArchitecture":80}' >list
  has product 'mma\.sync' 'fma\.'
  (($(grep -c 'mma\.sync' "$(cut -f1 list)") <= 4)) || fail "$chip's product repeats instructions"
done

# Host code folds the logarithms that libstdc++ takes for each random number, and gets the same ones.
cat >random.hip <<'EOF'
#include <cstdio>
#include <random>
int main() {
  std::minstd_rand engine;
  std::uniform_real_distribution<double> uniform;
  for (int i = 0; i < 3; ++i) std::printf("%a\n", uniform(engine));
}
EOF
quietly "$hipcc" -O2 random.hip -o folded
quietly "$hipcc" -O0 random.hip -o unfolded
[[ $(llvm-nm folded) != *logl* ]] || fail "a distribution still calls logl"
quietly diff <(./folded) <(./unfolded)
