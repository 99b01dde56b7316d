// Conversions between dense and sparse matrices.
#include "descriptors.h"
#include "numbers.h"
#include "products.h"
#include "scan.h"

using namespace chip::hipsparse;

namespace {

template <class T>
__global__ void __launch_bounds__(kBlockSize) scatterEntries(SparseView sparse, DenseView dense) {
  forEachIndex(sparse.entries, [&](int64_t entry) {
    dense.at<T>(sparse.rowOf(entry), sparse.columnOf(entry)) =
        static_cast<const T*>(sparse.values)[entry];
  });
}

// A warp walks each row of `dense`, which is a line of `sparse`. It counts the nonzeros into
// `offsets`, or once those are scanned, copies them.
template <class T>
__global__ void __launch_bounds__(kBlockSize)
    findNonzeros(DenseView dense, int64_t* offsets, bool copies, SparseView sparse) {
  forEachInLanes(dense.rows, kMaxLanes, [&](int64_t line, int lane) {
    int64_t next = copies ? offsets[line] : 0;
    for (int64_t first = 0; first < dense.columns; first += kMaxLanes) {
      const int64_t place = first + lane;
      const T value = place < dense.columns ? dense.at<T>(line, place) : T{};
      const unsigned nonzeros = ballotOfLanes(!isZero(value));
      const int64_t entry = next + __popc(nonzeros & ((1u << lane) - 1));
      if (copies && !isZero(value) && entry < sparse.entries) {
        if (!sparse.isCompressed) sparse.lines.set(entry, line);
        sparse.places.set(entry, place);
        static_cast<T*>(sparse.values)[entry] = value;
      }
      next += __popc(nonzeros);
    }
    if (!copies && lane == 0) offsets[line] = next;
  });
}

__global__ void __launch_bounds__(kBlockSize)
    copyOffsets(const int64_t* offsets, SparseView sparse) {
  forEachIndex(sparse.lineCount() + 1,
               [&](int64_t line) { sparse.lines.set(line, offsets[line]); });
}

struct Conversion {
  Conversion(hipsparseHandle_t handle, const void* sparseMatrix, const void* denseMatrix)
      : handle(handleOf(handle)), sparse(sparseOf(sparseMatrix)), dense(denseOf(denseMatrix)) {
    require(sparse.view.rows == dense.rows && sparse.view.columns == dense.columns);
    requireType(this->handle, dense.type, {sparse.type});
  }

  Scan offsetsIn(void* buffer) const {
    require(buffer);
    Arena arena(buffer);
    return {arena, sparse.view.lineCount()};
  }

  void enqueueSearch(const Scan& offsets, bool copies) const {
    const DenseView lines =
        dense.operand(sparse.view.linesAreColumns ? HIPSPARSE_OPERATION_TRANSPOSE
                                                  : HIPSPARSE_OPERATION_NON_TRANSPOSE);
    withType(dense.type, [&]<class T>(T) {
      launch(findNonzeros<T>, gridFor(lines.rows * kMaxLanes), handle.stream, lines, offsets.data(),
             copies, sparse.view);
    });
  }

  // A program may give their array before the analysis or after it.
  void enqueueOffsets(const Scan& offsets) const {
    const SparseView& view = sparse.view;
    if (view.isCompressed && view.lines.data)
      launch(copyOffsets, gridFor(view.lineCount() + 1), handle.stream, offsets.data(), view);
  }

  const Handle& handle;
  SparseMatrix& sparse;
  const DenseMatrix& dense;
};

}  // namespace

hipsparseStatus_t hipsparseSparseToDense_bufferSize(hipsparseHandle_t handle,
                                                    hipsparseConstSpMatDescr_t sparse,
                                                    hipsparseDnMatDescr_t dense,
                                                    hipsparseSparseToDenseAlg_t, size_t* bytes) {
  return call([&] {
    const Conversion checked(handle, sparse, dense);
    store(bytes, Arena().bytes());
  });
}

hipsparseStatus_t hipsparseSparseToDense(hipsparseHandle_t handle,
                                         hipsparseConstSpMatDescr_t sparse,
                                         hipsparseDnMatDescr_t dense, hipsparseSparseToDenseAlg_t,
                                         void*) {
  return call([&] {
    const Conversion conversion(handle, sparse, dense);
    const SparseView from = conversion.sparse.operand();
    const DenseView to = conversion.dense.operand();
    enqueueScaling(conversion.handle, conversion.dense.type, nullptr, to);
    withType(conversion.dense.type, [&]<class T>(T) {
      launch(scatterEntries<T>, gridFor(from.entries), conversion.handle.stream, from, to);
    });
  });
}

hipsparseStatus_t hipsparseDenseToSparse_bufferSize(hipsparseHandle_t handle,
                                                    hipsparseConstDnMatDescr_t dense,
                                                    hipsparseSpMatDescr_t sparse,
                                                    hipsparseDenseToSparseAlg_t, size_t* bytes) {
  return call([&] {
    store(bytes, bytesFor<Scan>(Conversion(handle, sparse, dense).sparse.view.lineCount()));
  });
}

hipsparseStatus_t hipsparseDenseToSparse_analysis(hipsparseHandle_t handle,
                                                  hipsparseConstDnMatDescr_t dense,
                                                  hipsparseSpMatDescr_t sparse,
                                                  hipsparseDenseToSparseAlg_t, void* buffer) {
  return call([&] {
    const Conversion conversion(handle, sparse, dense);
    const Scan offsets = conversion.offsetsIn(buffer);
    conversion.enqueueSearch(offsets, false);
    offsets.enqueue(conversion.handle.stream);
    const int64_t entries = readBack(offsets.total(), conversion.handle.stream);
    SparseView& view = conversion.sparse.view;
    require(!view.isCompressed || view.lines.canHold(entries),
            HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    view.entries = entries;
    conversion.enqueueOffsets(offsets);
  });
}

hipsparseStatus_t hipsparseDenseToSparse_convert(hipsparseHandle_t handle,
                                                 hipsparseConstDnMatDescr_t dense,
                                                 hipsparseSpMatDescr_t sparse,
                                                 hipsparseDenseToSparseAlg_t, void* buffer) {
  return call([&] {
    const Conversion conversion(handle, sparse, dense);
    conversion.sparse.requireArrays();
    const Scan offsets = conversion.offsetsIn(buffer);
    conversion.enqueueSearch(offsets, true);
    conversion.enqueueOffsets(offsets);
  });
}
