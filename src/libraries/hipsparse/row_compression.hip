// RowCompression, and the conversions between sparse formats that are made of its steps.
#include "descriptors.h"
#include "handle.h"
#include "launch.h"
#include "row_compression.h"

namespace chip::hipsparse {
namespace {

__global__ void __launch_bounds__(kBlockSize) listRows(SparseView matrix, Indices rows) {
  forEachIndex(matrix.entries, [&](int64_t entry) { rows.set(entry, matrix.rowOf(entry)); });
}

__global__ void __launch_bounds__(kBlockSize)
    findOffsets(Indices sortedRows, int64_t entries, int64_t rowCount, Indices offsets) {
  forEachIndex(rowCount + 1, [&](int64_t row) {
    offsets.set(row, partitionPoint(entries, [&](int64_t i) { return sortedRows[i] >= row; }));
  });
}

__global__ void __launch_bounds__(kBlockSize)
    gatherColumns(SparseView matrix, const int64_t* origins, Indices columns) {
  forEachIndex(matrix.entries, [&](int64_t i) { columns.set(i, matrix.columnOf(origins[i])); });
}

// Moves values of any type, as `words` words each.
__global__ void __launch_bounds__(kBlockSize)
    gatherValues(const uint32_t* values, const int64_t* origins, int64_t entries, int words,
                 uint32_t* gathered) {
  forEachInLanes(entries, words, [&](int64_t i, int word) {
    gathered[i * words + word] = values[origins[i] * words + word];
  });
}

}  // namespace

void RowCompression::enqueue(Indices offsets, Indices columns, hipStream_t stream) const {
  launch(listRows, gridFor(matrix_.entries), stream, matrix_, {sort_.unsortedKeys()});
  sort_.enqueue(stream);
  launch(findOffsets, gridFor(matrix_.rows + 1), stream, {sort_.keys()}, matrix_.entries,
         matrix_.rows, offsets);
  launch(gatherColumns, gridFor(matrix_.entries), stream, matrix_, origins(), columns);
}

namespace {

// CSC is the CSR form of the transpose.
class CsrToCsc {
 public:
  CsrToCsc(hipsparseHandle_t handle, int rows, int columns, int entries, const void* csrValues,
           const int* rowOffsets, const int* columnIndices, void* cscValues, int* columnOffsets,
           int* rowIndices, hipDataType type, hipsparseAction_t action, hipsparseIndexBase_t base)
      : stream_(handleOf(handle).stream),
        offsets_(indices(columnOffsets, HIPSPARSE_INDEX_32I, base)),
        places_(indices(rowIndices, HIPSPARSE_INDEX_32I, base)),
        values_(cscValues),
        words_(action == HIPSPARSE_ACTION_NUMERIC ? sizeOf(type) / sizeof(uint32_t) : 0) {
    requireWithin(action, HIPSPARSE_ACTION_SYMBOLIC, HIPSPARSE_ACTION_NUMERIC);
    // A symbolic conversion needs no values, so any array stands in for them.
    transpose_ = describe(HIPSPARSE_FORMAT_CSR, rows, columns, entries,
                          indices(rowOffsets, HIPSPARSE_INDEX_32I, base),
                          indices(columnIndices, HIPSPARSE_INDEX_32I, base),
                          words_ ? csrValues : columnIndices, type)
                     .operand(HIPSPARSE_OPERATION_TRANSPOSE);
  }

  size_t bufferBytes() const { return bytesFor<RowCompression>(transpose_); }

  void enqueue(void* buffer) const {
    if (transpose_.rows == 0 && !offsets_.data) return;
    require(offsets_.data &&
            (transpose_.entries == 0 || (buffer && places_.data && (values_ || !words_))));
    Arena arena(buffer);
    const RowCompression compression(arena, transpose_);
    compression.enqueue(offsets_, places_, stream_);
    launch(gatherValues, gridFor(transpose_.entries * words_), stream_,
           static_cast<const uint32_t*>(transpose_.values), compression.origins(),
           transpose_.entries, words_, static_cast<uint32_t*>(values_));
  }

  void enqueueWithOwnBuffer() const {
    void* buffer;
    check(hipMallocAsync(&buffer, bufferBytes(), stream_));
    const hipsparseStatus_t status = call([&] { enqueue(buffer); });
    check(hipFreeAsync(buffer, stream_));
    require(status == HIPSPARSE_STATUS_SUCCESS, status);
  }

 private:
  hipStream_t stream_;
  SparseView transpose_;
  Indices offsets_, places_;
  void* values_;
  int words_;
};

}  // namespace
}  // namespace chip::hipsparse

using namespace chip::hipsparse;

hipsparseStatus_t hipsparseXcsr2coo(hipsparseHandle_t handle, const int* rowOffsets, int entries,
                                    int rows, int* rowIndices, hipsparseIndexBase_t base) {
  return call([&] {
    require(rows >= 0 && entries >= 0 && (entries == 0 || (rows && rowOffsets && rowIndices)));
    const SparseView matrix{
        .rows = rows, .entries = entries, .lines = indices(rowOffsets, HIPSPARSE_INDEX_32I, base)};
    launch(listRows, gridFor(entries), handleOf(handle).stream, matrix,
           indices(rowIndices, HIPSPARSE_INDEX_32I, base));
  });
}

hipsparseStatus_t hipsparseXcoo2csr(hipsparseHandle_t handle, const int* rowIndices, int entries,
                                    int rows, int* rowOffsets, hipsparseIndexBase_t base) {
  return call([&] {
    require(rows >= 0 && entries >= 0 && (entries == 0 || rowIndices) && (rows == 0 || rowOffsets));
    launch(findOffsets, gridFor(rowOffsets ? int64_t{rows} + 1 : 0), handleOf(handle).stream,
           indices(rowIndices, HIPSPARSE_INDEX_32I, base), entries, rows,
           indices(rowOffsets, HIPSPARSE_INDEX_32I, base));
  });
}

hipsparseStatus_t hipsparseCsr2cscEx2_bufferSize(
    hipsparseHandle_t handle, int rows, int columns, int entries, const void* csrValues,
    const int* rowOffsets, const int* columnIndices, void* cscValues, int* columnOffsets,
    int* rowIndices, hipDataType type, hipsparseAction_t action, hipsparseIndexBase_t base,
    hipsparseCsr2CscAlg_t, size_t* bytes) {
  return call([&] {
    store(bytes, CsrToCsc(handle, rows, columns, entries, csrValues, rowOffsets, columnIndices,
                          cscValues, columnOffsets, rowIndices, type, action, base)
                     .bufferBytes());
  });
}

hipsparseStatus_t hipsparseCsr2cscEx2(hipsparseHandle_t handle, int rows, int columns, int entries,
                                      const void* csrValues, const int* rowOffsets,
                                      const int* columnIndices, void* cscValues, int* columnOffsets,
                                      int* rowIndices, hipDataType type, hipsparseAction_t action,
                                      hipsparseIndexBase_t base, hipsparseCsr2CscAlg_t,
                                      void* buffer) {
  return call([&] {
    CsrToCsc(handle, rows, columns, entries, csrValues, rowOffsets, columnIndices, cscValues,
             columnOffsets, rowIndices, type, action, base)
        .enqueue(buffer);
  });
}

hipsparseStatus_t hipsparseScsr2csc(hipsparseHandle_t handle, int rows, int columns, int entries,
                                    const float* csrValues, const int* rowOffsets,
                                    const int* columnIndices, float* cscValues, int* rowIndices,
                                    int* columnOffsets, hipsparseAction_t action,
                                    hipsparseIndexBase_t base) {
  return call([&] {
    CsrToCsc(handle, rows, columns, entries, csrValues, rowOffsets, columnIndices, cscValues,
             columnOffsets, rowIndices, HIP_R_32F, action, base)
        .enqueueWithOwnBuffer();
  });
}

hipsparseStatus_t hipsparseDcsr2csc(hipsparseHandle_t handle, int rows, int columns, int entries,
                                    const double* csrValues, const int* rowOffsets,
                                    const int* columnIndices, double* cscValues, int* rowIndices,
                                    int* columnOffsets, hipsparseAction_t action,
                                    hipsparseIndexBase_t base) {
  return call([&] {
    CsrToCsc(handle, rows, columns, entries, csrValues, rowOffsets, columnIndices, cscValues,
             columnOffsets, rowIndices, HIP_R_64F, action, base)
        .enqueueWithOwnBuffer();
  });
}

hipsparseStatus_t hipsparseCcsr2csc(hipsparseHandle_t handle, int rows, int columns, int entries,
                                    const hipComplex* csrValues, const int* rowOffsets,
                                    const int* columnIndices, hipComplex* cscValues,
                                    int* rowIndices, int* columnOffsets, hipsparseAction_t action,
                                    hipsparseIndexBase_t base) {
  return call([&] {
    CsrToCsc(handle, rows, columns, entries, csrValues, rowOffsets, columnIndices, cscValues,
             columnOffsets, rowIndices, HIP_C_32F, action, base)
        .enqueueWithOwnBuffer();
  });
}

hipsparseStatus_t hipsparseZcsr2csc(hipsparseHandle_t handle, int rows, int columns, int entries,
                                    const hipDoubleComplex* csrValues, const int* rowOffsets,
                                    const int* columnIndices, hipDoubleComplex* cscValues,
                                    int* rowIndices, int* columnOffsets, hipsparseAction_t action,
                                    hipsparseIndexBase_t base) {
  return call([&] {
    CsrToCsc(handle, rows, columns, entries, csrValues, rowOffsets, columnIndices, cscValues,
             columnOffsets, rowIndices, HIP_C_64F, action, base)
        .enqueueWithOwnBuffer();
  });
}
