// A failure travels to the entry point as a thrown hipsparseStatus_t.
#pragma once

#include <hipsparse/hipsparse.h>

#include <new>

namespace chip::hipsparse {

inline void require(bool condition, hipsparseStatus_t otherwise = HIPSPARSE_STATUS_INVALID_VALUE) {
  if (!condition) throw otherwise;
}

inline void requireSupport(bool condition) { require(condition, HIPSPARSE_STATUS_NOT_SUPPORTED); }

// For enumerations, of which a C caller can pass any value.
inline void requireWithin(int value, int first, int last) {
  require(value >= first && value <= last);
}

inline void check(hipError_t error) {
  require(error != hipErrorOutOfMemory, HIPSPARSE_STATUS_ALLOC_FAILED);
  require(error == hipSuccess, HIPSPARSE_STATUS_EXECUTION_FAILED);
}

template <class T>
void store(T* destination, auto value) {
  require(destination);
  *destination = value;
}

template <class Body>
hipsparseStatus_t call(Body body) {
  try {
    body();
    return HIPSPARSE_STATUS_SUCCESS;
  } catch (hipsparseStatus_t failure) {
    return failure;
  } catch (const std::bad_alloc&) {
    return HIPSPARSE_STATUS_ALLOC_FAILED;
  }
}

}  // namespace chip::hipsparse
