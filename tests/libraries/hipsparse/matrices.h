// Matrices on the host, their copies on the device, and dense arithmetic as the reference.
#pragma once

#include <hipsparse/hipsparse.h>

#include <complex>
#include <memory>

#include "check.h"

#define SPARSE(call) EXPECT((call) == HIPSPARSE_STATUS_SUCCESS)

using Number = std::complex<double>;
using Numbers = std::vector<Number>;

constexpr hipsparseOperation_t kPlain = HIPSPARSE_OPERATION_NON_TRANSPOSE;
constexpr hipsparseOperation_t kOperations[] = {kPlain, HIPSPARSE_OPERATION_TRANSPOSE,
                                                HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE};
constexpr hipsparseFormat_t kFormats[] = {HIPSPARSE_FORMAT_CSR, HIPSPARSE_FORMAT_CSC,
                                          HIPSPARSE_FORMAT_COO};

// The handle, and the type of every value.
inline hipsparseHandle_t handle;
inline hipDataType type;

struct Matrix {
  Matrix(int rows, int columns, Number value = 0)
      : rows(rows), columns(columns), values(size_t(rows) * columns, value) {}
  Number& operator()(int row, int column) { return values[size_t(row) * columns + column]; }
  Number operator()(int row, int column) const { return values[size_t(row) * columns + column]; }

  int rows, columns;
  Numbers values;
};

int randomBelow(int limit);
// Small whole numbers, never zero, so that sums in any order are exact.
Number randomNumber();
Matrix randomMatrix(int rows, int columns, int percentFilled = 100);
Matrix applied(hipsparseOperation_t operation, const Matrix& matrix);
// Does not read C if beta is zero.
Matrix multiply(Number alpha, const Matrix& a, const Matrix& b, Number beta, const Matrix& c);

// Device memory, followed by a guard that is checked when it is freed.
class Memory {
 public:
  explicit Memory(size_t bytes = 0, const void* contents = nullptr);
  explicit Memory(const Numbers& numbers);
  Memory(const std::vector<int64_t>& indices, hipsparseIndexType_t indexType);

  template <class T = void>
  T* data() const {
    return static_cast<T*>(data_.get());
  }
  Numbers numbers() const;
  std::vector<int64_t> indices(hipsparseIndexType_t indexType) const;

 private:
  std::shared_ptr<void> data_;
  size_t bytes_;
};

// An alpha or a beta, wherever the handle's pointer mode wants it.
class Scalar {
 public:
  explicit Scalar(Number value);
  operator const void*() const;

 private:
  std::vector<char> onHost_;
  Memory onDevice_;
};

struct Storage {
  hipsparseFormat_t format = HIPSPARSE_FORMAT_CSR;
  hipsparseIndexType_t lineType = HIPSPARSE_INDEX_32I, placeType = HIPSPARSE_INDEX_32I;
  hipsparseIndexBase_t base = HIPSPARSE_INDEX_BASE_ZERO;
};

// Each call takes the next combination of index types and base, and switches the pointer mode.
Storage nextStorage(hipsparseFormat_t format);

struct Sparse {
  // The nonzeros of `matrix`.
  Sparse(const Matrix& matrix, Storage storage);
  Sparse(const Sparse&) = delete;
  ~Sparse();
  // Gives a result the arrays for the entries that the library has counted.
  void allocate();
  bool operator==(const Sparse& other) const;

  Storage storage;
  int entries = 0;
  Memory lines, places, values;
  hipsparseSpMatDescr_t descriptor;
};

// Stored with padding, which must not change. Also a vector, if it is one column by columns.
struct Dense {
  explicit Dense(const Matrix& matrix, hipsparseOrder_t order = HIPSPARSE_ORDER_COL);
  Dense(const Dense&) = delete;
  ~Dense();
  bool holds(const Matrix& expected) const;

  hipsparseOrder_t order;
  Memory values;
  hipsparseDnMatDescr_t descriptor;
  hipsparseDnVecDescr_t vector;
};
