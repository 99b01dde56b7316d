// Creating, reading and changing the descriptors of sparse matrices.
#include <cstring>

#include "descriptors.h"

using namespace chip::hipsparse;

namespace {

void create(auto* descriptor, const SparseMatrix& matrix) {
  require(descriptor);
  *descriptor = new SparseMatrix(matrix);
}

SparseMatrix& inFormat(const void* descriptor, hipsparseFormat_t format) {
  SparseMatrix& matrix = sparseOf(descriptor);
  require(matrix.format() == format);
  return matrix;
}

hipsparseIndexType_t typeOf(Indices indices) {
  return indices.isWide ? HIPSPARSE_INDEX_64I : HIPSPARSE_INDEX_32I;
}

hipsparseIndexBase_t baseOf(const SparseView& view) {
  return static_cast<hipsparseIndexBase_t>(view.places.base);
}

void getSize(const SparseView& view, int64_t* rows, int64_t* columns, int64_t* entries) {
  require(rows && columns && entries);
  *rows = view.rows;
  *columns = view.columns;
  *entries = view.entries;
}

template <class Pointer>
void get(const SparseMatrix& matrix, int64_t* rows, int64_t* columns, int64_t* entries,
         Pointer* lines, Pointer* places, Pointer* values, hipsparseIndexType_t* linesType,
         hipsparseIndexType_t* placesType, hipsparseIndexBase_t* base, hipDataType* type) {
  require(lines && places && values && linesType && placesType && base && type);
  const SparseView& view = matrix.view;
  getSize(view, rows, columns, entries);
  *lines = view.lines.data;
  *places = view.places.data;
  *values = view.values;
  *linesType = typeOf(view.lines);
  *placesType = typeOf(view.places);
  *base = baseOf(view);
  *type = matrix.type;
}

void setPointers(SparseView& view, void* lines, void* places, void* values) {
  require(view.entries == 0 || (lines && places && values));
  view.lines.data = lines;
  view.places.data = places;
  view.values = values;
}

void setBatch(SparseMatrix& matrix, int count, int64_t linesStride, int64_t entriesStride) {
  require(count > 0 && linesStride >= 0 && entriesStride >= 0);
  matrix.batchCount = count;
  matrix.linesBatchStride = linesStride;
  matrix.entriesBatchStride = entriesStride;
}

// Both attributes are enumerations of 0 and 1.
void* fieldOf(SparseMatrix& matrix, hipsparseSpMatAttribute_t attribute, const void* data,
              size_t size) {
  requireWithin(attribute, HIPSPARSE_SPMAT_FILL_MODE, HIPSPARSE_SPMAT_DIAG_TYPE);
  require(data && size == sizeof(int));
  if (attribute == HIPSPARSE_SPMAT_FILL_MODE) return &matrix.fillMode;
  return &matrix.diagonal;
}

}  // namespace

hipsparseStatus_t hipsparseCreateCsr(hipsparseSpMatDescr_t* matrix, int64_t rows, int64_t columns,
                                     int64_t entries, void* rowOffsets, void* columnIndices,
                                     void* values, hipsparseIndexType_t offsetType,
                                     hipsparseIndexType_t indexType, hipsparseIndexBase_t base,
                                     hipDataType type) {
  return call([&] {
    create(matrix, describe(HIPSPARSE_FORMAT_CSR, rows, columns, entries,
                            indices(rowOffsets, offsetType, base),
                            indices(columnIndices, indexType, base), values, type));
  });
}

hipsparseStatus_t hipsparseCsrGet(hipsparseSpMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                  int64_t* entries, void** rowOffsets, void** columnIndices,
                                  void** values, hipsparseIndexType_t* offsetType,
                                  hipsparseIndexType_t* indexType, hipsparseIndexBase_t* base,
                                  hipDataType* type) {
  return call([&] {
    get(inFormat(matrix, HIPSPARSE_FORMAT_CSR), rows, columns, entries, rowOffsets, columnIndices,
        values, offsetType, indexType, base, type);
  });
}

hipsparseStatus_t hipsparseCreateConstCsr(hipsparseConstSpMatDescr_t* matrix, int64_t rows,
                                          int64_t columns, int64_t entries, const void* rowOffsets,
                                          const void* columnIndices, const void* values,
                                          hipsparseIndexType_t offsetType,
                                          hipsparseIndexType_t indexType, hipsparseIndexBase_t base,
                                          hipDataType type) {
  return call([&] {
    create(matrix, describe(HIPSPARSE_FORMAT_CSR, rows, columns, entries,
                            indices(rowOffsets, offsetType, base),
                            indices(columnIndices, indexType, base), values, type));
  });
}

hipsparseStatus_t hipsparseConstCsrGet(hipsparseConstSpMatDescr_t matrix, int64_t* rows,
                                       int64_t* columns, int64_t* entries, const void** rowOffsets,
                                       const void** columnIndices, const void** values,
                                       hipsparseIndexType_t* offsetType,
                                       hipsparseIndexType_t* indexType, hipsparseIndexBase_t* base,
                                       hipDataType* type) {
  return call([&] {
    get(inFormat(matrix, HIPSPARSE_FORMAT_CSR), rows, columns, entries, rowOffsets, columnIndices,
        values, offsetType, indexType, base, type);
  });
}

hipsparseStatus_t hipsparseCsrSetPointers(hipsparseSpMatDescr_t matrix, void* rowOffsets,
                                          void* columnIndices, void* values) {
  return call([&] {
    setPointers(inFormat(matrix, HIPSPARSE_FORMAT_CSR).view, rowOffsets, columnIndices, values);
  });
}

hipsparseStatus_t hipsparseCreateCsc(hipsparseSpMatDescr_t* matrix, int64_t rows, int64_t columns,
                                     int64_t entries, void* columnOffsets, void* rowIndices,
                                     void* values, hipsparseIndexType_t offsetType,
                                     hipsparseIndexType_t indexType, hipsparseIndexBase_t base,
                                     hipDataType type) {
  return call([&] {
    create(matrix, describe(HIPSPARSE_FORMAT_CSC, rows, columns, entries,
                            indices(columnOffsets, offsetType, base),
                            indices(rowIndices, indexType, base), values, type));
  });
}

hipsparseStatus_t hipsparseCscGet(hipsparseSpMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                  int64_t* entries, void** columnOffsets, void** rowIndices,
                                  void** values, hipsparseIndexType_t* offsetType,
                                  hipsparseIndexType_t* indexType, hipsparseIndexBase_t* base,
                                  hipDataType* type) {
  return call([&] {
    get(inFormat(matrix, HIPSPARSE_FORMAT_CSC), rows, columns, entries, columnOffsets, rowIndices,
        values, offsetType, indexType, base, type);
  });
}

hipsparseStatus_t hipsparseCreateConstCsc(hipsparseConstSpMatDescr_t* matrix, int64_t rows,
                                          int64_t columns, int64_t entries,
                                          const void* columnOffsets, const void* rowIndices,
                                          const void* values, hipsparseIndexType_t offsetType,
                                          hipsparseIndexType_t indexType, hipsparseIndexBase_t base,
                                          hipDataType type) {
  return call([&] {
    create(matrix, describe(HIPSPARSE_FORMAT_CSC, rows, columns, entries,
                            indices(columnOffsets, offsetType, base),
                            indices(rowIndices, indexType, base), values, type));
  });
}

hipsparseStatus_t hipsparseConstCscGet(hipsparseConstSpMatDescr_t matrix, int64_t* rows,
                                       int64_t* columns, int64_t* entries,
                                       const void** columnOffsets, const void** rowIndices,
                                       const void** values, hipsparseIndexType_t* offsetType,
                                       hipsparseIndexType_t* indexType, hipsparseIndexBase_t* base,
                                       hipDataType* type) {
  return call([&] {
    get(inFormat(matrix, HIPSPARSE_FORMAT_CSC), rows, columns, entries, columnOffsets, rowIndices,
        values, offsetType, indexType, base, type);
  });
}

hipsparseStatus_t hipsparseCscSetPointers(hipsparseSpMatDescr_t matrix, void* columnOffsets,
                                          void* rowIndices, void* values) {
  return call([&] {
    setPointers(inFormat(matrix, HIPSPARSE_FORMAT_CSC).view, columnOffsets, rowIndices, values);
  });
}

hipsparseStatus_t hipsparseCreateCoo(hipsparseSpMatDescr_t* matrix, int64_t rows, int64_t columns,
                                     int64_t entries, void* rowIndices, void* columnIndices,
                                     void* values, hipsparseIndexType_t indexType,
                                     hipsparseIndexBase_t base, hipDataType type) {
  return call([&] {
    create(matrix, describe(HIPSPARSE_FORMAT_COO, rows, columns, entries,
                            indices(rowIndices, indexType, base),
                            indices(columnIndices, indexType, base), values, type));
  });
}

hipsparseStatus_t hipsparseCooGet(hipsparseSpMatDescr_t matrix, int64_t* rows, int64_t* columns,
                                  int64_t* entries, void** rowIndices, void** columnIndices,
                                  void** values, hipsparseIndexType_t* indexType,
                                  hipsparseIndexBase_t* base, hipDataType* type) {
  return call([&] {
    get(inFormat(matrix, HIPSPARSE_FORMAT_COO), rows, columns, entries, rowIndices, columnIndices,
        values, indexType, indexType, base, type);
  });
}

hipsparseStatus_t hipsparseCreateConstCoo(hipsparseConstSpMatDescr_t* matrix, int64_t rows,
                                          int64_t columns, int64_t entries, const void* rowIndices,
                                          const void* columnIndices, const void* values,
                                          hipsparseIndexType_t indexType, hipsparseIndexBase_t base,
                                          hipDataType type) {
  return call([&] {
    create(matrix, describe(HIPSPARSE_FORMAT_COO, rows, columns, entries,
                            indices(rowIndices, indexType, base),
                            indices(columnIndices, indexType, base), values, type));
  });
}

hipsparseStatus_t hipsparseConstCooGet(hipsparseConstSpMatDescr_t matrix, int64_t* rows,
                                       int64_t* columns, int64_t* entries, const void** rowIndices,
                                       const void** columnIndices, const void** values,
                                       hipsparseIndexType_t* indexType, hipsparseIndexBase_t* base,
                                       hipDataType* type) {
  return call([&] {
    get(inFormat(matrix, HIPSPARSE_FORMAT_COO), rows, columns, entries, rowIndices, columnIndices,
        values, indexType, indexType, base, type);
  });
}

hipsparseStatus_t hipsparseCooSetPointers(hipsparseSpMatDescr_t matrix, void* rowIndices,
                                          void* columnIndices, void* values) {
  return call([&] {
    setPointers(inFormat(matrix, HIPSPARSE_FORMAT_COO).view, rowIndices, columnIndices, values);
  });
}

hipsparseStatus_t hipsparseDestroySpMat(hipsparseConstSpMatDescr_t matrix) {
  return call([&] { delete &sparseOf(matrix); });
}

hipsparseStatus_t hipsparseSpMatGetSize(hipsparseConstSpMatDescr_t matrix, int64_t* rows,
                                        int64_t* columns, int64_t* entries) {
  return call([&] { getSize(sparseOf(matrix).view, rows, columns, entries); });
}

hipsparseStatus_t hipsparseSpMatGetFormat(hipsparseConstSpMatDescr_t matrix,
                                          hipsparseFormat_t* format) {
  return call([&] { store(format, sparseOf(matrix).format()); });
}

hipsparseStatus_t hipsparseSpMatGetIndexBase(hipsparseConstSpMatDescr_t matrix,
                                             hipsparseIndexBase_t* base) {
  return call([&] { store(base, baseOf(sparseOf(matrix).view)); });
}

hipsparseStatus_t hipsparseSpMatGetValues(hipsparseSpMatDescr_t matrix, void** values) {
  return call([&] { store(values, sparseOf(matrix).view.values); });
}

hipsparseStatus_t hipsparseConstSpMatGetValues(hipsparseConstSpMatDescr_t matrix,
                                               const void** values) {
  return call([&] { store(values, sparseOf(matrix).view.values); });
}

hipsparseStatus_t hipsparseSpMatSetValues(hipsparseSpMatDescr_t matrix, void* values) {
  return call([&] {
    SparseView& view = sparseOf(matrix).view;
    setPointers(view, view.lines.data, view.places.data, values);
  });
}

hipsparseStatus_t hipsparseSpMatGetStridedBatch(hipsparseConstSpMatDescr_t matrix, int* count) {
  return call([&] { store(count, sparseOf(matrix).batchCount); });
}

hipsparseStatus_t hipsparseSpMatSetStridedBatch(hipsparseSpMatDescr_t matrix, int count) {
  return call([&] {
    SparseMatrix& self = sparseOf(matrix);
    setBatch(self, count, self.linesBatchStride, self.entriesBatchStride);
  });
}

hipsparseStatus_t hipsparseCooSetStridedBatch(hipsparseSpMatDescr_t matrix, int count,
                                              int64_t stride) {
  return call([&] { setBatch(inFormat(matrix, HIPSPARSE_FORMAT_COO), count, stride, stride); });
}

hipsparseStatus_t hipsparseCsrSetStridedBatch(hipsparseSpMatDescr_t matrix, int count,
                                              int64_t offsetsStride, int64_t entriesStride) {
  return call([&] {
    setBatch(inFormat(matrix, HIPSPARSE_FORMAT_CSR), count, offsetsStride, entriesStride);
  });
}

hipsparseStatus_t hipsparseSpMatGetAttribute(hipsparseConstSpMatDescr_t matrix,
                                             hipsparseSpMatAttribute_t attribute, void* data,
                                             size_t size) {
  return call([&] {
    void* field = fieldOf(sparseOf(matrix), attribute, data, size);
    std::memcpy(data, field, size);
  });
}

hipsparseStatus_t hipsparseSpMatSetAttribute(hipsparseSpMatDescr_t matrix,
                                             hipsparseSpMatAttribute_t attribute, const void* data,
                                             size_t size) {
  return call([&] {
    void* field = fieldOf(sparseOf(matrix), attribute, data, size);
    int value;
    std::memcpy(&value, data, size);
    requireWithin(value, 0, 1);
    std::memcpy(field, data, size);
  });
}
