// From a type known at run time to a launch of the kernel for it.
#pragma once

#include <hip/hip_runtime.h>

#include "libraries/hipblas/core/call.h"
#include "libraries/hipblas/core/numbers.h"

namespace chip::blas {

inline constexpr int kThreads = 256;
inline constexpr int kLanes = 32;

// A launch bound that leaves registers for so many blocks on a multiprocessor. The bound's second
// argument would say so too, but it has no effect.
constexpr int roomForBlocks(int count) { return count * kThreads; }

constexpr Index divideUp(Index a, Index b) { return (a + b - 1) / b; }
constexpr Index lesser(Index a, Index b) { return a < b ? a : b; }
constexpr Index greater(Index a, Index b) { return a < b ? b : a; }

// Calls action(S{}) for the S that `type` names.
template <class... S, class Action>
void withOneOf(Type type, Action action) {
  require(((type == kTypeOf<S> && (action(S{}), true)) || ...), Failure::notSupported);
}

// The same for BLAS's four types, and any others.
template <class... Others, class Action>
void withType(Type type, Action action) {
  withOneOf<float, double, Complex<float>, Complex<double>, Others...>(type, action);
}

// Every kernel's first parameter: the grid's third dimension counts members of the batch from here.
struct Batch {
  Index first;
  __device__ operator Index() const { return first + blockIdx.z; }
};

struct Grid {
  Index x = 1, y = 1;
};

template <class... Parameters>
void launch(const Call& call, void (*kernel)(Batch, Parameters...), Grid grid, dim3 block,
            std::type_identity_t<Parameters>... arguments) {
  constexpr Index kMostLayers = 65535;
  if (grid.x == 0) return;
  require(grid.x <= INT32_MAX, Failure::notSupported);
  for (Batch batch{0}; batch.first < call.batchCount; batch.first += kMostLayers) {
    const dim3 blocks(grid.x, grid.y, lesser(kMostLayers, call.batchCount - batch.first));
    void* values[] = {&batch, &arguments...};
    check(hipLaunchKernel(reinterpret_cast<const void*>(kernel), blocks, block, values, 0,
                          call.handle.stream));
  }
}

// A Scalar as a kernel takes it, so that one in single precision needs no doubles.
template <class T>
class Factor {
 public:
  Factor(const Scalar& scalar)
      : value_(Real<T>(scalar.real)),
        onDevice_(scalar.onDevice),
        type_(scalar.type),
        isConjugated_(scalar.isConjugated) {
    if constexpr (kIsComplex<T>) value_.imaginary = Real<T>(scalar.imaginary);
  }

  __device__ T get() const {
    return onDevice_ ? conjugate(loadAs<T>(onDevice_, type_), isConjugated_) : value_;
  }

 private:
  T value_;
  const void* onDevice_;
  Type type_;
  bool isConjugated_;
};

}  // namespace chip::blas
