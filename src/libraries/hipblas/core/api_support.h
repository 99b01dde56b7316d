// What the three libraries' C interfaces have in common.
#pragma once

#include <new>

#include "libraries/hipblas/core/call.h"

namespace chip::blas {

// rocblas_datatype and the older hipblasDatatype_t share these numbers.
constexpr Type typeOfRocmCode(int code) {
  switch (code) {
    case 150:
      return Type::f16;
    case 151:
      return Type::f32;
    case 152:
      return Type::f64;
    case 154:
      return Type::c32;
    case 155:
      return Type::c64;
    case 160:
      return Type::i8;
    case 162:
      return Type::i32;
    case 168:
      return Type::bf16;
    default:
      return code >= 150 && code <= 171 ? Type::other : Type::none;
  }
}

// In a handler, what the exception amounts to. Only the library that caught it can throw it again,
// as each has its own C++ runtime.
[[gnu::visibility("hidden")]] inline Failure currentFailure() {
  try {
    throw;
  } catch (Failure failure) {
    return failure;
  } catch (const std::bad_alloc&) {
    return Failure::outOfMemory;
  } catch (...) {
    return Failure::runtimeFailed;
  }
}

// Returns zero, which is success in each library, or the status for what the action threw.
template <class Status, class Action>
Status statusAfter(Status (*statusOf)(Failure), Action action) try {
  action();
  return Status{};
} catch (...) {
  return statusOf(currentFailure());
}

template <class Result, class Value>
void report(Result* result, Value value) {
  require(result, Failure::nullPointer);
  *result = Result(value);
}

template <class Opaque>
void createHandle(Opaque* handle) {
  require(handle, Failure::nullHandle);
  *handle = reinterpret_cast<Opaque>(new Handle);
}

// For a setting whose values are zero and one.
inline bool isSet(int value) {
  require(value == 0 || value == 1, Failure::invalidEnum);
  return value == 1;
}

}  // namespace chip::blas
