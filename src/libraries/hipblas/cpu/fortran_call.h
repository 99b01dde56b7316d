// A call of BLAS's or LAPACK's Fortran interface, which OpenBLAS makes in the kernels' place on a
// CPU. One description serves every type, pointer mode and form of batch.
#pragma once

#include <array>
#include <variant>

#include "libraries/hipblas/routines/arguments.h"

namespace chip::blas {
namespace fortran {

// Beside options, sizes and Scalars, these are the arguments. The first array gives the type.

// A matrix and its leading dimension, a packed matrix, or a vector and its increment.
struct Array {
  enum Kind { matrix, packed, vector };
  Operand memory;
  Kind kind;
  Index length = 0;  // of a vector, or of a packed matrix's side
};

inline Array matrix(In a) { return {a, Array::matrix}; }
inline Array vector(In x, Index n) { return {x, Array::vector, n}; }
inline Array stored(const Matrix& a) {
  return {a.memory, a.isPacked() ? Array::packed : Array::matrix, a.rows};
}

// An address alone, such as that of the pivots, which may be of another type.
struct Address {
  Operand memory;
};

// GEMM's k, which is passed as zero if alpha is. Otherwise small products would read the operands.
struct Depth {
  Index value;
  Scalar alpha;
};

// LAPACK's work array and its length, which the routine itself is asked for.
struct Workspace {
  Type type;
};

// LAPACK's status, which goes to an int for each member of the batch unless it is null.
struct Info {
  int* reports = nullptr;
};

// Not an argument, but where the function's value goes, with an element for each member.
struct Result {
  Operand memory;
};

using Argument = std::variant<char, Index, Scalar, Array, Address, Depth, Workspace, Info, Result>;

}  // namespace fortran

class CHIP_BLAS_SHARED FortranCall {
 public:
  static constexpr int kMostArguments = 12;

  // findInOpenBlas says how to write the name. With none, the kernels always do the work.
  template <class... Arguments>
  FortranCall(const char* name, const Arguments&... arguments) : name_(name) {
    with(arguments...);
  }

  template <class... Arguments>
  FortranCall& with(const Arguments&... arguments) {
    (add(arguments), ...);
    return *this;
  }

  // Puts it in the stream for each member of the batch, at runInStream's `cost` each. If the
  // device, the types or the sizes are not for OpenBLAS, it does nothing and says so.
  [[nodiscard]] bool tryOn(const Call& call, double cost) const;

 private:
  void add(const fortran::Argument& argument) { arguments_.at(count_++) = argument; }
  void add(Operation operation) { add("NTC"[int(operation) - int(Operation::none)]); }
  void add(Fill fill) { add(fill == Fill::lower ? 'L' : 'U'); }
  void add(Diagonal diagonal) { add(diagonal == Diagonal::unit ? 'U' : 'N'); }
  void add(Side side) { add(side == Side::left ? 'L' : 'R'); }

  const char* name_;
  std::array<fortran::Argument, kMostArguments> arguments_;
  size_t count_ = 0;
};

// The cost of work like a product of these sizes, whose arithmetic is faster than memory.
inline double productCost(double m, double n, double k) {
  return m * n * k / 16 + m * n + (m + n) * k;
}

// The same for a factorisation, which is far from a product's speed while it is small.
inline double factoringCost(double m, double n) { return m * n * std::min(m, n); }

}  // namespace chip::blas
