// SDDMM: C = alpha A B + beta C for dense A and B, at the entries of a sparse C.
#include "arena.h"
#include "descriptors.h"
#include "numbers.h"

using namespace chip::hipsparse;

namespace {

template <class T>
__global__ void __launch_bounds__(kBlockSize)
    sampleProduct(Scalar<T> alpha, DenseView a, DenseView b, Scalar<T> beta, SparseView c,
                  int lanes) {
  forEachInLanes(c.entries, lanes, [&](int64_t entry, int lane) {
    const int64_t row = c.rowOf(entry), column = c.columnOf(entry);
    T sum{};
    for (int64_t inner = lane; inner < a.columns; inner += lanes)
      sum = sum + conjugateIf(a.isConjugated, a.at<T>(row, inner)) *
                      conjugateIf(b.isConjugated, b.at<T>(inner, column));
    sum = sumOverLanes(sum, lanes);
    T& value = static_cast<T*>(c.values)[entry];
    if (lane == 0) value = scaled(alpha.get(), sum) + scaled(beta.get(), value);
  });
}

struct Operands {
  DenseView a, b;
  SparseView c;
};

Operands operandsOf(hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB,
                    const void* alpha, const void* matA, const void* matB, const void* beta,
                    const void* matC, hipDataType type, int batch = 0) {
  const DenseMatrix &a = denseOf(matA), &b = denseOf(matB);
  const SparseMatrix& c = sparseOf(matC);
  const Operands operands{a.operand(opA, batch), b.operand(opB, batch),
                          c.operand(HIPSPARSE_OPERATION_NON_TRANSPOSE, batch)};
  requireProduct(alpha, operands.a, operands.b, beta, operands.c);
  requireBatches(a.batchCount, b.batchCount, c.batchCount);
  requireType(handleOf(handle), type, {a.type, b.type, c.type});
  return operands;
}

}  // namespace

hipsparseStatus_t hipsparseSDDMM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                            hipsparseOperation_t opB, const void* alpha,
                                            hipsparseConstDnMatDescr_t a,
                                            hipsparseConstDnMatDescr_t b, const void* beta,
                                            hipsparseSpMatDescr_t c, hipDataType type,
                                            hipsparseSDDMMAlg_t, size_t* bytes) {
  return call([&] {
    operandsOf(handle, opA, opB, alpha, a, b, beta, c, type);
    store(bytes, Arena().bytes());
  });
}

hipsparseStatus_t hipsparseSDDMM_preprocess(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                            hipsparseOperation_t opB, const void* alpha,
                                            hipsparseConstDnMatDescr_t a,
                                            hipsparseConstDnMatDescr_t b, const void* beta,
                                            hipsparseSpMatDescr_t c, hipDataType type,
                                            hipsparseSDDMMAlg_t, void*) {
  return call([&] { operandsOf(handle, opA, opB, alpha, a, b, beta, c, type); });
}

hipsparseStatus_t hipsparseSDDMM(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                 hipsparseOperation_t opB, const void* alpha,
                                 hipsparseConstDnMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                 const void* beta, hipsparseSpMatDescr_t c, hipDataType type,
                                 hipsparseSDDMMAlg_t, void*) {
  return call([&] {
    const Handle& self = handleOf(handle);
    for (int batch = 0; batch < sparseOf(c).batchCount; ++batch) {
      const Operands operands = operandsOf(handle, opA, opB, alpha, a, b, beta, c, type, batch);
      const int lanes = lanesFor(operands.a.columns);
      withType(type, [&]<class T>(T) {
        launch(sampleProduct<T>, gridFor(operands.c.entries * lanes), self.stream, {self, alpha},
               operands.a, operands.b, {self, beta}, operands.c, lanes);
      });
    }
  });
}
