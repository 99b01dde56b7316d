// Creating, reading and changing the descriptors of dense vectors and matrices.
#include "descriptors.h"

using namespace chip::hipsparse;

namespace {

void setValues(DenseMatrix& matrix, const void* values) {
  require(values || matrix.rows == 0 || matrix.columns == 0);
  matrix.values = const_cast<void*>(values);
}

void create(auto* descriptor, int64_t rows, int64_t columns, int64_t leadingDimension,
            const void* values, hipDataType type, hipsparseOrder_t order) {
  requireWithin(order, HIPSPARSE_ORDER_COL, HIPSPARSE_ORDER_ROW);
  require(descriptor && rows >= 0 && columns >= 0 &&
          leadingDimension >= (order == HIPSPARSE_ORDER_ROW ? columns : rows));
  requireValueType(type);
  DenseMatrix matrix{rows, columns, leadingDimension, nullptr, type, order};
  setValues(matrix, values);
  *descriptor = new DenseMatrix(matrix);
}

void getVector(const DenseMatrix& vector, int64_t* size, auto* values, hipDataType* type) {
  require(size && values && type);
  *size = vector.rows;
  *values = vector.values;
  *type = vector.type;
}

void getMatrix(const DenseMatrix& matrix, int64_t* rows, int64_t* columns,
               int64_t* leadingDimension, auto* values, hipDataType* type,
               hipsparseOrder_t* order) {
  require(columns && leadingDimension && order);
  getVector(matrix, rows, values, type);
  *columns = matrix.columns;
  *leadingDimension = matrix.leadingDimension;
  *order = matrix.order;
}

}  // namespace

hipsparseStatus_t hipsparseCreateDnVec(hipsparseDnVecDescr_t* vector, int64_t size, void* values,
                                       hipDataType type) {
  return call([&] { create(vector, size, 1, size, values, type, HIPSPARSE_ORDER_COL); });
}

hipsparseStatus_t hipsparseCreateDnMat(hipsparseDnMatDescr_t* matrix, int64_t rows, int64_t columns,
                                       int64_t leadingDimension, void* values, hipDataType type,
                                       hipsparseOrder_t order) {
  return call([&] { create(matrix, rows, columns, leadingDimension, values, type, order); });
}

hipsparseStatus_t hipsparseDnVecGet(hipsparseDnVecDescr_t vector, int64_t* size, void** values,
                                    hipDataType* type) {
  return call([&] { getVector(denseOf(vector), size, values, type); });
}

hipsparseStatus_t hipsparseDnMatGet(hipsparseDnMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                    int64_t* leadingDimension, void** values, hipDataType* type,
                                    hipsparseOrder_t* order) {
  return call(
      [&] { getMatrix(denseOf(matrix), rows, columns, leadingDimension, values, type, order); });
}

hipsparseStatus_t hipsparseCreateConstDnVec(hipsparseConstDnVecDescr_t* vector, int64_t size,
                                            const void* values, hipDataType type) {
  return call([&] { create(vector, size, 1, size, values, type, HIPSPARSE_ORDER_COL); });
}

hipsparseStatus_t hipsparseCreateConstDnMat(hipsparseConstDnMatDescr_t* matrix, int64_t rows,
                                            int64_t columns, int64_t leadingDimension,
                                            const void* values, hipDataType type,
                                            hipsparseOrder_t order) {
  return call([&] { create(matrix, rows, columns, leadingDimension, values, type, order); });
}

hipsparseStatus_t hipsparseConstDnVecGet(hipsparseConstDnVecDescr_t vector, int64_t* size,
                                         const void** values, hipDataType* type) {
  return call([&] { getVector(denseOf(vector), size, values, type); });
}

hipsparseStatus_t hipsparseConstDnMatGet(hipsparseConstDnMatDescr_t matrix, int64_t* rows,
                                         int64_t* columns, int64_t* leadingDimension,
                                         const void** values, hipDataType* type,
                                         hipsparseOrder_t* order) {
  return call(
      [&] { getMatrix(denseOf(matrix), rows, columns, leadingDimension, values, type, order); });
}

hipsparseStatus_t hipsparseDestroyDnVec(hipsparseConstDnVecDescr_t vector) {
  return call([&] { delete &denseOf(vector); });
}

hipsparseStatus_t hipsparseDnVecGetValues(hipsparseDnVecDescr_t vector, void** values) {
  return call([&] { store(values, denseOf(vector).values); });
}

hipsparseStatus_t hipsparseConstDnVecGetValues(hipsparseConstDnVecDescr_t vector,
                                               const void** values) {
  return call([&] { store(values, denseOf(vector).values); });
}

hipsparseStatus_t hipsparseDnVecSetValues(hipsparseDnVecDescr_t vector, void* values) {
  return call([&] { setValues(denseOf(vector), values); });
}

hipsparseStatus_t hipsparseDestroyDnMat(hipsparseConstDnMatDescr_t matrix) {
  return call([&] { delete &denseOf(matrix); });
}

hipsparseStatus_t hipsparseDnMatGetValues(hipsparseDnMatDescr_t matrix, void** values) {
  return call([&] { store(values, denseOf(matrix).values); });
}

hipsparseStatus_t hipsparseConstDnMatGetValues(hipsparseConstDnMatDescr_t matrix,
                                               const void** values) {
  return call([&] { store(values, denseOf(matrix).values); });
}

hipsparseStatus_t hipsparseDnMatSetValues(hipsparseDnMatDescr_t matrix, void* values) {
  return call([&] { setValues(denseOf(matrix), values); });
}

hipsparseStatus_t hipsparseDnMatGetStridedBatch(hipsparseConstDnMatDescr_t matrix, int* count,
                                                int64_t* stride) {
  return call([&] {
    require(stride);
    store(count, denseOf(matrix).batchCount);
    *stride = denseOf(matrix).batchStride;
  });
}

hipsparseStatus_t hipsparseDnMatSetStridedBatch(hipsparseDnMatDescr_t matrix, int count,
                                                int64_t stride) {
  return call([&] {
    DenseMatrix& self = denseOf(matrix);
    require(count > 0 && stride >= 0);
    self.batchCount = count;
    self.batchStride = stride;
  });
}
