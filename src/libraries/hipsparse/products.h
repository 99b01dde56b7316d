// C = alpha A B + beta C, for a sparse A and dense B and C.
#pragma once

#include "arena.h"
#include "handle.h"
#include "views.h"

namespace chip::hipsparse {

struct Product {
  const Handle& handle;
  hipDataType type;
  const void* alpha;
  SparseView a;
  DenseView b;
  const void* beta;
  DenseView c;
};

// For any format. Compressed rows give the same result on every run.
void enqueueProduct(const Product& product);
// SpMV on compressed rows, as suits a CPU.
void enqueueRowProduct(const Product& product);

// C = beta C. A null `beta` is zero.
void enqueueScaling(const Handle& handle, hipDataType type, const void* beta, DenseView c);

// For compressed rows and one column, with the work spread evenly however long the rows are.
class BalancedProduct {
 public:
  // A point in the merged list of entries and ends of rows.
  struct Boundary {
    int64_t row, entry;
  };

  BalancedProduct(Arena& arena, const SparseView& a);
  void enqueue(const Product& product) const;

 private:
  Boundary* boundaries_;
};

}  // namespace chip::hipsparse
