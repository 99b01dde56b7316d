// The entry points of SpMV and SpMM.
#include "descriptors.h"
#include "products.h"

using namespace chip::hipsparse;

namespace {

// Below this many rows and entries, a second launch costs more than uneven rows can.
constexpr int64_t kMinBalancedWork = 1 << 14;

Product productOf(hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB,
                  const void* alpha, const void* matA, const void* matB, const void* beta,
                  const void* matC, hipDataType type, int batch = 0) {
  const SparseMatrix& a = sparseOf(matA);
  const DenseMatrix &b = denseOf(matB), &c = denseOf(matC);
  const Product product{handleOf(handle),
                        type,
                        alpha,
                        a.operand(opA, batch),
                        b.operand(opB, batch),
                        beta,
                        c.operand(HIPSPARSE_OPERATION_NON_TRANSPOSE, batch)};
  requireProduct(alpha, product.a, product.b, beta, product.c);
  requireBatches(a.batchCount, b.batchCount, c.batchCount);
  requireType(product.handle, type, {a.type, b.type, c.type});
  return product;
}

Product spmvOf(hipsparseHandle_t handle, hipsparseOperation_t opA, const void* alpha, const void* a,
               const void* x, const void* beta, const void* y, hipDataType type,
               hipsparseSpMVAlg_t algorithm) {
  requireWithin(algorithm, HIPSPARSE_SPMV_ALG_DEFAULT, HIPSPARSE_SPMV_COO_ALG2);
  return productOf(handle, opA, HIPSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, beta, y, type);
}

}  // namespace

hipsparseStatus_t hipsparseSpMV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                           const void* alpha, hipsparseConstSpMatDescr_t a,
                                           hipsparseConstDnVecDescr_t x, const void* beta,
                                           hipsparseDnVecDescr_t y, hipDataType type,
                                           hipsparseSpMVAlg_t algorithm, size_t* bytes) {
  return call([&] {
    const Product product = spmvOf(handle, opA, alpha, a, x, beta, y, type, algorithm);
    store(bytes, bytesFor<BalancedProduct>(product.a));
  });
}

// Keeps nothing in the buffer, which programs may use for other work between calls.
hipsparseStatus_t hipsparseSpMV_preprocess(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                           const void* alpha, hipsparseConstSpMatDescr_t a,
                                           hipsparseConstDnVecDescr_t x, const void* beta,
                                           hipsparseDnVecDescr_t y, hipDataType type,
                                           hipsparseSpMVAlg_t algorithm, void*) {
  return call([&] { spmvOf(handle, opA, alpha, a, x, beta, y, type, algorithm); });
}

hipsparseStatus_t hipsparseSpMV(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                const void* alpha, hipsparseConstSpMatDescr_t a,
                                hipsparseConstDnVecDescr_t x, const void* beta,
                                hipsparseDnVecDescr_t y, hipDataType type,
                                hipsparseSpMVAlg_t algorithm, void* buffer) {
  return call([&] {
    const Product product = spmvOf(handle, opA, alpha, a, x, beta, y, type, algorithm);
    const SparseView& matrix = product.a;
    if (product.handle.prefersWholeRows && matrix.hasCompressedRows() && matrix.entries > 0)
      return enqueueRowProduct(product);
    const bool mustRepeatExactly = algorithm == HIPSPARSE_SPMV_CSR_ALG2;
    if (!buffer || mustRepeatExactly || !matrix.hasCompressedRows() || matrix.entries == 0 ||
        matrix.rows + matrix.entries < kMinBalancedWork)
      return enqueueProduct(product);
    Arena arena(buffer);
    BalancedProduct(arena, matrix).enqueue(product);
  });
}

hipsparseStatus_t hipsparseSpMM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                           hipsparseOperation_t opB, const void* alpha,
                                           hipsparseConstSpMatDescr_t a,
                                           hipsparseConstDnMatDescr_t b, const void* beta,
                                           hipsparseDnMatDescr_t c, hipDataType type,
                                           hipsparseSpMMAlg_t, size_t* bytes) {
  return call([&] {
    productOf(handle, opA, opB, alpha, a, b, beta, c, type);
    store(bytes, Arena().bytes());
  });
}

hipsparseStatus_t hipsparseSpMM_preprocess(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                           hipsparseOperation_t opB, const void* alpha,
                                           hipsparseConstSpMatDescr_t a,
                                           hipsparseConstDnMatDescr_t b, const void* beta,
                                           hipsparseDnMatDescr_t c, hipDataType type,
                                           hipsparseSpMMAlg_t, void*) {
  return call([&] { productOf(handle, opA, opB, alpha, a, b, beta, c, type); });
}

hipsparseStatus_t hipsparseSpMM(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                hipsparseOperation_t opB, const void* alpha,
                                hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                const void* beta, hipsparseDnMatDescr_t c, hipDataType type,
                                hipsparseSpMMAlg_t, void*) {
  return call([&] {
    for (int batch = 0; batch < denseOf(c).batchCount; ++batch)
      enqueueProduct(productOf(handle, opA, opB, alpha, a, b, beta, c, type, batch));
  });
}
