#pragma once

#include <initializer_list>

#include "status.h"

namespace chip::hipsparse {

// Operations only read it, so threads may share one.
struct Handle {
  hipStream_t stream = nullptr;
  hipsparsePointerMode_t pointerMode = HIPSPARSE_POINTER_MODE_HOST;
  bool hasDoubles = false;
  bool prefersWholeRows = false;  // in SpMV
};

inline Handle& handleOf(hipsparseHandle_t handle) {
  require(handle);
  return *static_cast<Handle*>(handle);
}

// Operands must all have the type in which the operation computes.
inline void requireType(const Handle& handle, hipDataType type,
                        std::initializer_list<hipDataType> operands) {
  for (const hipDataType operand : operands) requireSupport(operand == type);
  require(handle.hasDoubles || (type != HIP_R_64F && type != HIP_C_64F),
          HIPSPARSE_STATUS_ARCH_MISMATCH);
}

}  // namespace chip::hipsparse
