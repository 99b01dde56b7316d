// Checks of a routine's arguments, which give the views that they describe. The order is rocBLAS's:
// options and sizes, then the return for an empty problem, and only then pointers.
#pragma once

#include <algorithm>

#include "libraries/hipblas/core/call.h"

namespace chip::blas {

using In = const Operand&;
using Out = const Operand&;

// The three libraries give these the same numbers.
enum class Operation { none = 111, transpose, adjoint };
enum class Fill { upper = 121, lower, full };
enum class Diagonal { stored = 131, unit };
enum class Side { left = 141, right, both };

inline void requireValid(Operation operation) {
  require(operation >= Operation::none && operation <= Operation::adjoint, Failure::invalidEnum);
}

inline bool isTransposing(Operation operation) {
  requireValid(operation);
  return operation != Operation::none;
}

inline bool isLower(Fill fill) {
  require(fill >= Fill::upper && fill <= Fill::full, Failure::invalidEnum);
  require(fill != Fill::full, Failure::invalidValue);
  return fill == Fill::lower;
}

inline bool isUnit(Diagonal diagonal) {
  require(diagonal == Diagonal::stored || diagonal == Diagonal::unit, Failure::invalidEnum);
  return diagonal == Diagonal::unit;
}

inline bool isLeft(Side side) {
  require(side >= Side::left && side <= Side::both, Failure::invalidEnum);
  require(side != Side::both, Failure::invalidValue);
  return side == Side::left;
}

inline Matrix applied(Operation operation, const Matrix& a) {
  if (!isTransposing(operation)) return a;
  return operation == Operation::adjoint ? a.adjoint() : a.transposed();
}

// The transpose under which a symmetric or Hermitian matrix is itself.
inline Matrix reflected(Mirror mirror, const Matrix& a) {
  return mirror == Mirror::hermitian ? a.adjoint() : a.transposed();
}

inline Matrix checkedMatrix(const Operand& a, Index rows, Index columns) {
  require(rows >= 0 && columns >= 0 && a.step >= rows, Failure::invalidSize);
  return fullMatrix(a, rows, columns);
}

// A matrix that has this size once the operation is applied.
inline Matrix checkedMatrix(Operation operation, const Operand& a, Index rows, Index columns) {
  if (isTransposing(operation)) std::swap(rows, columns);
  return applied(operation, checkedMatrix(a, rows, columns));
}

inline Matrix checkedVector(const Operand& x, Index n) {
  require(n >= 0 && x.step != 0, Failure::invalidSize);
  return columnVector(x, n);
}

inline bool hasWork(const Call& call, const Matrix& result) {
  require(call.batchCount >= 0, Failure::invalidSize);
  return call.batchCount > 0 && !result.isEmpty();
}

inline const void* dataOf(const Operand& operand) { return operand.data; }
inline const void* dataOf(const Matrix& matrix) { return matrix.memory.data; }

template <class... Data>
void requireData(const Data&... data) {
  require((dataOf(data) && ...), Failure::nullPointer);
}

// Data that is multiplied by zero may be absent.
template <class... Data>
void requireDataUnlessZero(const Scalar& factor, const Data&... data) {
  if (!factor.is(0)) requireData(data...);
}

// For an Ex routine's untyped pointer.
inline Operand typed(Operand operand, Type type) {
  operand.type = type;
  return operand;
}

}  // namespace chip::blas
