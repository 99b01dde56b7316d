#pragma once

#include "sort.h"
#include "views.h"

namespace chip::hipsparse {

// Finds the CSR structure of a matrix in any format. A row's entries keep their stored order.
class RowCompression {
 public:
  RowCompression(Arena& arena, const SparseView& matrix)
      : matrix_(matrix), sort_(arena, matrix.entries, matrix.rows) {}

  void enqueue(Indices offsets, Indices columns, hipStream_t stream) const;
  // Where each entry is in the given matrix.
  const int64_t* origins() const { return sort_.origins(); }

 private:
  SparseView matrix_;
  Sort sort_;
};

}  // namespace chip::hipsparse
