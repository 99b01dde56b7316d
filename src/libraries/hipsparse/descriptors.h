// What the generic API's descriptors point to.
#pragma once

#include "status.h"
#include "views.h"

namespace chip::hipsparse {

struct SparseMatrix {
  SparseView view;
  hipDataType type;
  hipsparseFillMode_t fillMode = HIPSPARSE_FILL_MODE_LOWER;
  hipsparseDiagType_t diagonal = HIPSPARSE_DIAG_TYPE_NON_UNIT;
  int batchCount = 1;
  int64_t linesBatchStride = 0, entriesBatchStride = 0;

  hipsparseFormat_t format() const;
  // They are missing between the step that counts a result's entries and the one that writes them.
  void requireArrays() const;
  SparseView operand(hipsparseOperation_t operation = HIPSPARSE_OPERATION_NON_TRANSPOSE,
                     int batch = 0) const;
};

// A vector is one column.
struct DenseMatrix {
  int64_t rows, columns, leadingDimension;
  void* values;
  hipDataType type;
  hipsparseOrder_t order;
  int batchCount = 1;
  int64_t batchStride = 0;

  DenseView operand(hipsparseOperation_t operation = HIPSPARSE_OPERATION_NON_TRANSPOSE,
                    int batch = 0) const;
};

SparseMatrix& sparseOf(const void* descriptor);
DenseMatrix& denseOf(const void* descriptor);

void requireValueType(hipDataType type);

// Each checks its arguments.
size_t sizeOf(hipDataType type);
Indices indices(const void* data, hipsparseIndexType_t type, hipsparseIndexBase_t base);
SparseMatrix describe(hipsparseFormat_t format, int64_t rows, int64_t columns, int64_t entries,
                      Indices lines, Indices places, const void* values, hipDataType type);

// For C = alpha A B + beta C, of any views.
void requireProduct(const void* alpha, const auto& a, const auto& b, const void* beta,
                    const auto& c) {
  require(alpha && beta && a.rows == c.rows && a.columns == b.rows && b.columns == c.columns);
}

// A factor that is not a batch serves every product.
inline void requireBatches(int a, int b, int c) {
  require((a == 1 || a == c) && (b == 1 || b == c));
}

}  // namespace chip::hipsparse
