// Floating-point arithmetic rounds as on a GPU.
#include <cmath>
#include <limits>

#include "check.h"

template <class T>
__global__ void combine(T* out, T a, T b, T c, T sameAsA) {
  out[0] = a * b - c;
  out[1] = c - a * b;
  {
#pragma clang fp contract(off)
    out[2] = sameAsA * b - c;
  }
}

template <class T>
void testFusion() {
  const T step = std::numeric_limits<T>::epsilon();
  EXPECT(results(3, combine<T>, 1, 1, 1 + step, 1 - step, 1, 1 + step) ==
         (std::vector<T>{-step * step, step * step, 0}));
}

template <class T>
__global__ void divideAndRoot(T* out, const T* in) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[2 * i] = in[i] / in[i ^ 1];
  out[2 * i + 1] = std::sqrt(in[i]);
}

template <class T>
void testCorrectRounding() {
  std::vector<T> in{std::numeric_limits<T>::denorm_min() * 12345, 3};
  while (in.size() < 4096) in.push_back(T(in.size() * 2654435761u % 1000003 + 1) / 977);
  const auto got = results(2 * in.size(), divideAndRoot<T>, 32, 128, upload(in));
  for (size_t i = 0; i < in.size(); ++i) {
    EXPECT(got[2 * i] == in[i] / in[i ^ 1]);
    EXPECT(got[2 * i + 1] == std::sqrt(in[i]));
  }
}

int main() {
  testFusion<float>();
  testCorrectRounding<float>();
  if (hasDoubles()) {
    testFusion<double>();
    testCorrectRounding<double>();
  }
  return pass();
}
