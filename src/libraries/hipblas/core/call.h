// A handle, one call through it, and how that call fails.
#pragma once

#include <cstddef>

#include "libraries/hipblas/core/operands.h"

namespace chip::blas {

// Thrown up to the entry point, where each library has its own status for it.
enum class CHIP_BLAS_SHARED Failure {
  nullHandle,
  invalidEnum,
  invalidValue,
  invalidSize,
  nullPointer,
  notSupported,
  outOfMemory,
  runtimeFailed,
};

inline void require(bool condition, Failure failure) {
  if (!condition) throw failure;
}

CHIP_BLAS_SHARED void check(hipError_t error);

// How much a thread can hold, which bounds GEMM's tiles.
enum class Registers { few, some, many };

struct CHIP_BLAS_SHARED Handle {
  Handle();
  ~Handle();
  Handle(const Handle&) = delete;

  static Handle& of(void* handle) {
    require(handle, Failure::nullHandle);
    return *static_cast<Handle*>(handle);
  }

  int device = 0;
  Index residentThreads = 0;
  int multiprocessors = 0;
  Registers registers = Registers::some;
  bool usesMatrixUnit = false;
  hipMemPool_t scratchPool = nullptr;
  bool usesOpenBlas = false;
  hipEvent_t marker = nullptr;  // with OpenBLAS, to learn whether the stream is idle

  hipStream_t stream = nullptr;
  bool scalarsAreOnDevice = false;
  // Only remembered: results are always reproducible, and computed in full precision.
  bool allowsAtomics = true;
  int mathMode = 0;
};

enum class Form { single, arrays, strided };

// Makes the handle's device the current one while it lives.
class CHIP_BLAS_SHARED Call {
 public:
  Call(void* handle, Form form, Index batchCount);
  ~Call();
  Call(const Call&) = delete;

  // A call for one member of the batch.
  Call single() const { return {&handle, Form::single, 1}; }

  // Reads it now, unless the pointer mode leaves that to the kernel.
  Scalar scalar(const Operand& operand) const;

  Handle& handle;
  const Form form;
  const Index batchCount;

 private:
  int callersDevice_ = 0;
};

// A matrix for each member of the batch, allocated and freed in the order of the stream. So it can
// be captured, and calls that share a handle never share memory.
class CHIP_BLAS_SHARED Scratch : public Matrix {
 public:
  Scratch(const Call& call, Type type, Index rows, Index columns);
  ~Scratch();
  Scratch(const Scratch&) = delete;

  template <class S>
  S* data() const {
    return start<S>(0);
  }

 private:
  hipStream_t stream_;
};

}  // namespace chip::blas
