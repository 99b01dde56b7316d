// A math function gives the same bits whether or not its operand is known to be the same in
// neighbouring threads, which tuning can reveal.
#include "check.h"

namespace {

__global__ void roots(float* out, const float* in) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const float uniform = in[size_t{blockIdx.x} * blockDim.x];
  out[2 * size_t{i}] = rsqrtf(uniform) + powf(uniform, 1.3f);
  out[2 * size_t{i} + 1] = rsqrtf(in[i]) + powf(in[i], 1.3f);
}

}  // namespace

int main() {
  constexpr size_t kBlocks = 1000, kThreads = 32;
  std::vector<float> operands;
  for (size_t block = 1; block <= kBlocks; ++block)
    operands.insert(operands.end(), kThreads, float(block) / 1000);
  const auto pairs = results(2 * kBlocks * kThreads, roots, kBlocks, kThreads, upload(operands));
  for (size_t i = 0; i < pairs.size(); i += 2) EXPECT(pairs[i] > 0 && pairs[i] == pairs[i + 1]);
  return pass();
}
