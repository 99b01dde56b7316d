#include "descriptors.h"

#include <utility>

namespace chip::hipsparse {
namespace {

void advance(void*& pointer, int64_t bytes) { pointer = static_cast<char*>(pointer) + bytes; }

bool transposes(hipsparseOperation_t operation) {
  requireWithin(operation, HIPSPARSE_OPERATION_NON_TRANSPOSE,
                HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  return operation != HIPSPARSE_OPERATION_NON_TRANSPOSE;
}

}  // namespace

hipsparseFormat_t SparseMatrix::format() const {
  if (!view.isCompressed) return HIPSPARSE_FORMAT_COO;
  return view.linesAreColumns ? HIPSPARSE_FORMAT_CSC : HIPSPARSE_FORMAT_CSR;
}

void SparseMatrix::requireArrays() const {
  require(view.entries == 0 || (view.lines.data && view.places.data && view.values));
}

SparseView SparseMatrix::operand(hipsparseOperation_t operation, int batch) const {
  requireArrays();
  SparseView result = view;
  if (batchCount > 1) {
    advance(result.lines.data, batch * linesBatchStride * view.lines.width());
    advance(result.places.data, batch * entriesBatchStride * view.places.width());
    advance(result.values, batch * entriesBatchStride * sizeOf(type));
  }
  if (transposes(operation)) {
    std::swap(result.rows, result.columns);
    result.linesAreColumns = !view.linesAreColumns;
  }
  result.isConjugated = operation == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  return result;
}

DenseView DenseMatrix::operand(hipsparseOperation_t operation, int batch) const {
  DenseView result{.rows = rows, .columns = columns, .values = values};
  (order == HIPSPARSE_ORDER_ROW ? result.rowStride : result.columnStride) = leadingDimension;
  if (batchCount > 1) advance(result.values, batch * batchStride * sizeOf(type));
  if (transposes(operation)) {
    std::swap(result.rows, result.columns);
    std::swap(result.rowStride, result.columnStride);
  }
  result.isConjugated = operation == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  return result;
}

SparseMatrix& sparseOf(const void* descriptor) {
  require(descriptor);
  return *static_cast<SparseMatrix*>(const_cast<void*>(descriptor));
}

DenseMatrix& denseOf(const void* descriptor) {
  require(descriptor);
  return *static_cast<DenseMatrix*>(const_cast<void*>(descriptor));
}

void requireValueType(hipDataType type) {
  requireSupport(type == HIP_R_32F || type == HIP_R_64F || type == HIP_C_32F || type == HIP_C_64F);
}

size_t sizeOf(hipDataType type) {
  requireValueType(type);
  if (type == HIP_R_32F) return sizeof(float);
  if (type == HIP_R_64F) return sizeof(double);
  if (type == HIP_C_32F) return sizeof(hipComplex);
  return sizeof(hipDoubleComplex);
}

Indices indices(const void* data, hipsparseIndexType_t type, hipsparseIndexBase_t base) {
  requireWithin(type, HIPSPARSE_INDEX_16U, HIPSPARSE_INDEX_64I);
  requireWithin(base, HIPSPARSE_INDEX_BASE_ZERO, HIPSPARSE_INDEX_BASE_ONE);
  requireSupport(type != HIPSPARSE_INDEX_16U);
  return {const_cast<void*>(data), type == HIPSPARSE_INDEX_64I, base};
}

SparseMatrix describe(hipsparseFormat_t format, int64_t rows, int64_t columns, int64_t entries,
                      Indices lines, Indices places, const void* values, hipDataType type) {
  requireValueType(type);
  const SparseView view{.rows = rows,
                        .columns = columns,
                        .entries = entries,
                        .lines = lines,
                        .places = places,
                        .values = const_cast<void*>(values),
                        .isCompressed = format != HIPSPARSE_FORMAT_COO,
                        .linesAreColumns = format == HIPSPARSE_FORMAT_CSC};
  require(rows >= 0 && columns >= 0 && entries >= 0 && (entries == 0 || (rows && columns)));
  require(lines.canHold(view.isCompressed ? entries : rows - 1) &&
          places.canHold(view.lineLength() - 1));
  const SparseMatrix matrix{view, type};
  matrix.requireArrays();
  return matrix;
}

}  // namespace chip::hipsparse
