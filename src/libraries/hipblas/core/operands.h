// How the host describes a routine's data to the kernels, whatever its type, storage and batching.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>

// libhipblas holds the code that librocblas and libhipsolver share with it.
#define CHIP_BLAS_SHARED __attribute__((visibility("default")))

namespace chip::blas {

using Index = int64_t;

// `other` is a valid type that no routine takes.
enum class Type : uint8_t { none, other, i8, i32, i64, f16, bf16, f32, f64, c32, c64 };

constexpr bool isComplex(Type type) { return type == Type::c32 || type == Type::c64; }
constexpr bool isNarrow(Type type) { return type == Type::f16 || type == Type::bf16; }

constexpr Type realOf(Type type) {
  return type == Type::c32 ? Type::f32 : type == Type::c64 ? Type::f64 : type;
}

// The type that arithmetic on it is done in.
constexpr Type wideOf(Type type) {
  return isNarrow(type) ? Type::f32 : type == Type::i8 ? Type::i32 : type;
}

constexpr Index sizeOf(Type type) {
  if (type == Type::i8) return 1;
  if (isNarrow(type)) return 2;
  if (type == Type::i32 || type == Type::f32) return 4;
  return type == Type::c64 ? 16 : 8;
}

// A pointer argument, with the arguments that qualify it.
struct Operand {
  const void* data = nullptr;
  Type type = Type::none;
  bool isArray = false;  // of a pointer for each member of the batch
  Index step = 0;        // the increment, or the leading dimension
  Index stride = 0;      // between members of the batch

  template <class S>
  constexpr S* member(Index batch) const {
    if (isArray && data) return static_cast<S* const*>(data)[batch];
    return static_cast<S*>(const_cast<void*>(data)) + batch * stride;
  }

  // Later elements of the same members, where the batch is not an array.
  Operand advanced(Index elements) const {
    return {static_cast<const char*>(data) + elements * sizeOf(type), type, false, step, stride};
  }

  // The batch that is left after its first members.
  Operand from(Index batch) const {
    Operand rest = *this;
    rest.data = static_cast<const char*>(data) +
                batch * (isArray ? Index{sizeof(void*)} : stride * sizeOf(type));
    return rest;
  }
};

// A factor, either known to the host or to be read by the kernel.
struct Scalar {
  double real = 0, imaginary = 0;
  const void* onDevice = nullptr;
  Type type = Type::none;
  bool isConjugated = false;

  bool is(double value) const { return !onDevice && real == value && imaginary == 0; }
  Scalar conjugated() const { return {real, -imaginary, onDevice, type, !isConjugated}; }
};

inline constexpr Scalar kZero{0}, kOne{1}, kMinusOne{-1};

// What lies across the diagonal from the stored elements.
enum class Mirror : uint8_t { zeros, symmetric, hermitian };

// A view of a batch of matrices in full, banded or packed storage. A vector has one column.
struct Matrix {
  static constexpr Index kAllDiagonals = Index{1} << 61;

  Operand memory;
  Index rows = 0, columns = 0;
  Index offset = 0, rowStep = 1, columnStep = 0;
  Index below = kAllDiagonals, above = kAllDiagonals;  // how many diagonals are stored
  int8_t rowGrowth = 0, columnGrowth = 0;  // in packed storage, each step differs by this much
  Mirror mirror = Mirror::zeros;
  bool isConjugated = false, hasUnitDiagonal = false;

  template <class S>
  constexpr S* start(Index batch) const {
    return memory.member<S>(batch) + offset;
  }

  constexpr bool stores(Index i, Index j) const { return (i - j <= below) & (j - i <= above); }
  constexpr Index denseIndex(Index i, Index j) const { return i * rowStep + j * columnStep; }
  constexpr bool isPacked() const { return (rowGrowth | columnGrowth) != 0; }

  constexpr Index index(Index i, Index j) const {
    if (!isPacked()) return denseIndex(i, j);
    return denseIndex(i, j) + (rowGrowth * i * (i - 1) + columnGrowth * j * (j - 1)) / 2;
  }

  Type type() const { return memory.type; }
  bool isEmpty() const { return rows == 0 || columns == 0; }

  bool isDense() const {
    return below >= rows - 1 && above >= columns - 1 && !isPacked() && mirror == Mirror::zeros &&
           !hasUnitDiagonal;
  }

  Matrix transposed() const {
    Matrix view = *this;
    view.rows = columns, view.columns = rows;
    view.rowStep = columnStep, view.columnStep = rowStep;
    view.below = above, view.above = below;
    view.rowGrowth = columnGrowth, view.columnGrowth = rowGrowth;
    return view;
  }

  Matrix conjugated() const {
    Matrix view = *this;
    view.isConjugated = !isConjugated;
    return view;
  }

  Matrix adjoint() const { return transposed().conjugated(); }

  // In a triangular or mirrored matrix, it must start on the diagonal or lie clear of it.
  Matrix block(Index row, Index column, Index rowCount, Index columnCount) const {
    Matrix view = *this;
    view.rows = rowCount, view.columns = columnCount;
    view.offset += index(row, column);
    view.rowStep += rowGrowth * row, view.columnStep += columnGrowth * column;
    view.below -= row - column, view.above += row - column;
    if (row != column) view.mirror = Mirror::zeros, view.hasUnitDiagonal = false;
    return view;
  }

  Matrix rowRange(Index first, Index count) const { return block(first, 0, count, columns); }
  Matrix columnRange(Index first, Index count) const { return block(0, first, rows, count); }

  Matrix triangle(bool isLower, bool isUnit = false) const {
    Matrix view = *this;
    (isLower ? view.above : view.below) = 0;
    view.hasUnitDiagonal = isUnit;
    return view;
  }

  Matrix mirrored(Mirror kind) const {
    Matrix view = *this;
    view.mirror = kind;
    return view;
  }
};

inline Matrix fullMatrix(const Operand& memory, Index rows, Index columns) {
  return {.memory = memory, .rows = rows, .columns = columns, .columnStep = memory.step};
}

inline Matrix bandMatrix(const Operand& memory, Index rows, Index columns, Index below,
                         Index above) {
  return {memory, rows, columns, above, 1, memory.step - 1, below, above};
}

inline Matrix packedMatrix(const Operand& memory, Index n, bool isLower) {
  Matrix view = fullMatrix(memory, n, n).triangle(isLower);
  view.columnStep = isLower ? n - 1 : 1;
  view.columnGrowth = isLower ? -1 : 1;
  return view;
}

// With a negative increment, BLAS starts from the far end.
inline Matrix columnVector(const Operand& memory, Index n) {
  return {memory, n, 1, memory.step < 0 ? (1 - n) * memory.step : 0, memory.step};
}

inline Matrix identityMatrix(Index rows, Index columns) {
  return {.rows = rows, .columns = columns, .below = 0, .above = 0, .hasUnitDiagonal = true};
}

}  // namespace chip::blas
