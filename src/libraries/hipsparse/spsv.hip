// SpSV: solves op(A) y = alpha x in one kernel, in which a warp takes a row and waits for the
// unknowns that it needs.
#include <optional>

#include "descriptors.h"
#include "numbers.h"
#include "row_compression.h"

using namespace chip::hipsparse;

// What the last analysis was given.
struct hipsparseSpSVDescr {
  void* buffer = nullptr;
  SparseView matrix;
};

namespace {

constexpr int kRowsPerBlock = kBlockSize / kMaxLanes;

struct Triangle {
  SparseView matrix;
  bool isUpper, hasUnitDiagonal;
  const int64_t* origins = nullptr;  // of the values, if the structure is a reordered copy
};

// Blocks take their rows by ticket, so they wait only for blocks that have started.
template <class T>
__global__ void __launch_bounds__(kBlockSize)
    solveRows(Triangle triangle, Scalar<T> alpha, const T* x, T* y, unsigned* tickets,
              unsigned* isSolved) {
  __shared__ unsigned ticket;
  if (threadIdx.x == 0) ticket = atomicAdd(tickets, 1u);
  __syncthreads();
  const SparseView& a = triangle.matrix;
  const int lane = threadIdx.x % warpSize;
  for (int i = threadIdx.x / warpSize; i < kRowsPerBlock; i += kBlockSize / warpSize) {
    const int64_t step = int64_t{ticket} * kRowsPerBlock + i;
    if (step >= a.rows) return;
    const int64_t row = triangle.isUpper ? a.rows - 1 - step : step, end = a.lines[row + 1];
    T sum{}, diagonal{};
    for (int64_t entry = a.lines[row] + lane; entry < end; entry += warpSize) {
      const int64_t column = a.places[entry];
      const int64_t origin = triangle.origins ? triangle.origins[entry] : entry;
      const T value = conjugateIf(a.isConjugated, static_cast<const T*>(a.values)[origin]);
      if (column == row) {
        diagonal = diagonal + value;
      } else if ((column > row) == triangle.isUpper) {
        while (!__hip_atomic_load(&isSolved[column], __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT)) {
        }
        sum = sum + value * y[column];
      }
    }
    sum = sumOverLanes(sum, warpSize);
    diagonal = sumOverLanes(diagonal, warpSize);
    if (lane == 0) {
      const T rest = scaled(alpha.get(), x[row]) - sum;
      y[row] = triangle.hasUnitDiagonal ? rest : rest / diagonal;
      __hip_atomic_store(&isSolved[row], 1u, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
    }
  }
}

// Any layout but compressed rows gets a copy of its structure in that one.
struct Buffer {
  Buffer(Arena& arena, const SparseView& matrix) : progress(arena.take<unsigned>(matrix.rows + 1)) {
    if (matrix.hasCompressedRows() && matrix.entries > 0) return;
    offsets.data = arena.take<int64_t>(matrix.rows + 1);
    columns.data = arena.take<int64_t>(matrix.entries);
    compression.emplace(arena, matrix);
  }

  unsigned* progress;  // the next ticket, then a flag for each row
  Indices offsets, columns;
  std::optional<RowCompression> compression;
};

Triangle triangleOf(hipsparseHandle_t handle, hipsparseOperation_t operation, const void* alpha,
                    const void* matA, const void* vecX, const void* vecY, hipDataType type,
                    hipsparseSpSVDescr_t descriptor) {
  const SparseMatrix& a = sparseOf(matA);
  const DenseMatrix &x = denseOf(vecX), &y = denseOf(vecY);
  const SparseView matrix = a.operand(operation);
  require(alpha && descriptor && matrix.rows == matrix.columns && x.rows == matrix.rows &&
          y.rows == matrix.rows);
  requireType(handleOf(handle), type, {a.type, x.type, y.type});
  const bool isTransposed = operation != HIPSPARSE_OPERATION_NON_TRANSPOSE;
  return {matrix, (a.fillMode == HIPSPARSE_FILL_MODE_UPPER) != isTransposed,
          a.diagonal == HIPSPARSE_DIAG_TYPE_UNIT};
}

bool haveSameShape(const SparseView& a, const SparseView& b) {
  return a.rows == b.rows && a.entries == b.entries && a.isCompressed == b.isCompressed &&
         a.linesAreColumns == b.linesAreColumns;
}

}  // namespace

hipsparseStatus_t hipsparseSpSV_createDescr(hipsparseSpSVDescr_t* descriptor) {
  return call([&] {
    require(descriptor);
    *descriptor = new hipsparseSpSVDescr;
  });
}

hipsparseStatus_t hipsparseSpSV_destroyDescr(hipsparseSpSVDescr_t descriptor) {
  return call([&] { delete descriptor; });
}

hipsparseStatus_t hipsparseSpSV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t operation,
                                           const void* alpha, hipsparseConstSpMatDescr_t a,
                                           hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y,
                                           hipDataType type, hipsparseSpSVAlg_t,
                                           hipsparseSpSVDescr_t descriptor, size_t* bytes) {
  return call([&] {
    const Triangle triangle = triangleOf(handle, operation, alpha, a, x, y, type, descriptor);
    store(bytes, bytesFor<Buffer>(triangle.matrix));
  });
}

hipsparseStatus_t hipsparseSpSV_analysis(hipsparseHandle_t handle, hipsparseOperation_t operation,
                                         const void* alpha, hipsparseConstSpMatDescr_t a,
                                         hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y,
                                         hipDataType type, hipsparseSpSVAlg_t,
                                         hipsparseSpSVDescr_t descriptor, void* buffer) {
  return call([&] {
    const Triangle triangle = triangleOf(handle, operation, alpha, a, x, y, type, descriptor);
    require(buffer);
    Arena arena(buffer);
    if (const Buffer parts(arena, triangle.matrix); parts.compression)
      parts.compression->enqueue(parts.offsets, parts.columns, handleOf(handle).stream);
    *descriptor = {buffer, triangle.matrix};
  });
}

hipsparseStatus_t hipsparseSpSV_solve(hipsparseHandle_t handle, hipsparseOperation_t operation,
                                      const void* alpha, hipsparseConstSpMatDescr_t a,
                                      hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y,
                                      hipDataType type, hipsparseSpSVAlg_t,
                                      hipsparseSpSVDescr_t descriptor) {
  return call([&] {
    Triangle triangle = triangleOf(handle, operation, alpha, a, x, y, type, descriptor);
    SparseView& matrix = triangle.matrix;
    require(descriptor->buffer && haveSameShape(descriptor->matrix, matrix));
    Arena arena(descriptor->buffer);
    const Buffer parts(arena, matrix);
    if (parts.compression) {
      matrix.lines = parts.offsets;
      matrix.places = parts.columns;
      triangle.origins = parts.compression->origins();
    }
    const Handle& self = handleOf(handle);
    check(hipMemsetAsync(parts.progress, 0, (matrix.rows + 1) * sizeof(unsigned), self.stream));
    withType(type, [&]<class T>(T) {
      launch(solveRows<T>, {divideUp(matrix.rows, kRowsPerBlock)}, self.stream, triangle,
             {self, alpha}, static_cast<const T*>(denseOf(x).values),
             static_cast<T*>(denseOf(y).values), parts.progress, parts.progress + 1);
    });
  });
}
