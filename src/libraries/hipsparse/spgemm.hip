// SpGEMM by expanding, sorting and compressing: every product of two entries is listed, the list is
// sorted by position in C, and each run of one position is summed.
#include "descriptors.h"
#include "numbers.h"
#include "sort.h"

using namespace chip::hipsparse;

// How far the steps have come.
struct hipsparseSpGEMMDescr {
  void* estimationBuffer = nullptr;
  void* computeBuffer = nullptr;
  int64_t entriesOfA = 0, products = 0, entriesOfC = 0;
};

namespace {

__global__ void __launch_bounds__(kBlockSize)
    countProducts(SparseView a, SparseView b, int64_t* counts) {
  forEachIndex(a.entries, [&](int64_t entry) {
    const int64_t inner = a.places[entry];
    counts[entry] = b.entries == 0 ? 0 : b.lines[inner + 1] - b.lines[inner];
  });
}

template <class T>
__global__ void __launch_bounds__(kBlockSize)
    expandProducts(SparseView a, SparseView b, Indices firstProducts, int64_t products,
                   int64_t* positions, T* values) {
  forEachIndex(products, [&](int64_t product) {
    const int64_t left = lineHolding(product, firstProducts, a.entries);
    const int64_t right = b.lines[a.places[left]] + product - firstProducts[left];
    positions[product] = a.lineOf(left) * b.columns + b.places[right];
    values[product] =
        static_cast<const T*>(a.values)[left] * static_cast<const T*>(b.values)[right];
  });
}

__device__ bool startsRun(const int64_t* positions, int64_t i) {
  return i == 0 || positions[i] != positions[i - 1];
}

__global__ void __launch_bounds__(kBlockSize)
    markRuns(const int64_t* positions, int64_t products, int64_t* marks) {
  forEachIndex(products, [&](int64_t i) { marks[i] = startsRun(positions, i); });
}

__global__ void __launch_bounds__(kBlockSize)
    writeOffsets(const int64_t* positions, int64_t products, const int64_t* runsBefore,
                 SparseView c) {
  forEachIndex(c.rows + 1, [&](int64_t row) {
    const auto isPast = [&](int64_t i) { return positions[i] >= row * c.columns; };
    c.lines.set(row, runsBefore[partitionPoint(products, isPast)]);
  });
}

template <class T>
__global__ void __launch_bounds__(kBlockSize)
    sumRuns(Scalar<T> alpha, const int64_t* positions, const int64_t* origins, const T* values,
            int64_t products, const int64_t* runsBefore, Scalar<T> beta, SparseView c) {
  forEachIndex(products, [&](int64_t first) {
    if (!startsRun(positions, first)) return;
    T sum{};
    for (int64_t i = first; i < products && positions[i] == positions[first]; ++i)
      sum = sum + values[origins[i]];
    const int64_t entry = runsBefore[first];
    c.places.set(entry, positions[first] % c.columns);
    T& value = static_cast<T*>(c.values)[entry];
    value = scaled(alpha.get(), sum) + scaled(beta.get(), value);
  });
}

struct ComputeBuffer {
  ComputeBuffer(Arena& arena, int64_t products, const SparseMatrix& c)
      : sort(arena, products, c.view.rows * c.view.columns),
        runs(arena, products),
        values(arena.take<char>(products * sizeOf(c.type))) {}

  Sort sort;
  Scan runs;
  void* values;
};

void checkArguments(hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB,
                    const void* alpha, const void* matA, const void* matB, const void* beta,
                    const void* matC, hipDataType type, hipsparseSpGEMMDescr_t descriptor) {
  const SparseMatrix &a = sparseOf(matA), &b = sparseOf(matB), &c = sparseOf(matC);
  require(descriptor);
  requireSupport(opA == HIPSPARSE_OPERATION_NON_TRANSPOSE &&
                 opB == HIPSPARSE_OPERATION_NON_TRANSPOSE);
  requireProduct(alpha, a.view, b.view, beta, c.view);
  for (const SparseMatrix* matrix : {&a, &b, &c}) requireSupport(matrix->view.hasCompressedRows());
  requireSupport(c.view.rows == 0 || c.view.columns <= INT64_MAX / c.view.rows);
  requireType(handleOf(handle), type, {a.type, b.type, c.type});
}

// With no buffer, a step only says what size it needs.
bool answerQuery(size_t needed, size_t* bytes, void* buffer) {
  require(bytes);
  if (!buffer) *bytes = needed;
  require(*bytes >= needed, HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES);
  return !buffer;
}

}  // namespace

hipsparseStatus_t hipsparseSpGEMM_createDescr(hipsparseSpGEMMDescr_t* descriptor) {
  return call([&] {
    require(descriptor);
    *descriptor = new hipsparseSpGEMMDescr;
  });
}

hipsparseStatus_t hipsparseSpGEMM_destroyDescr(hipsparseSpGEMMDescr_t descriptor) {
  return call([&] { delete descriptor; });
}

hipsparseStatus_t hipsparseSpGEMM_workEstimation(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void* alpha,
    hipsparseConstSpMatDescr_t matA, hipsparseConstSpMatDescr_t matB, const void* beta,
    hipsparseSpMatDescr_t matC, hipDataType type, hipsparseSpGEMMAlg_t,
    hipsparseSpGEMMDescr_t descriptor, size_t* bytes, void* buffer) {
  return call([&] {
    checkArguments(handle, opA, opB, alpha, matA, matB, beta, matC, type, descriptor);
    const SparseView a = sparseOf(matA).operand(), b = sparseOf(matB).operand();
    if (answerQuery(bytesFor<Scan>(a.entries), bytes, buffer)) return;
    const hipStream_t stream = handleOf(handle).stream;
    Arena arena(buffer);
    const Scan firstProducts(arena, a.entries);
    launch(countProducts, gridFor(a.entries), stream, a, b, firstProducts.data());
    firstProducts.enqueue(stream);
    *descriptor = {.estimationBuffer = buffer,
                   .entriesOfA = a.entries,
                   .products = readBack(firstProducts.total(), stream)};
  });
}

hipsparseStatus_t hipsparseSpGEMM_compute(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                          hipsparseOperation_t opB, const void* alpha,
                                          hipsparseConstSpMatDescr_t matA,
                                          hipsparseConstSpMatDescr_t matB, const void* beta,
                                          hipsparseSpMatDescr_t matC, hipDataType type,
                                          hipsparseSpGEMMAlg_t, hipsparseSpGEMMDescr_t descriptor,
                                          size_t* bytes, void* buffer) {
  return call([&] {
    checkArguments(handle, opA, opB, alpha, matA, matB, beta, matC, type, descriptor);
    const SparseView a = sparseOf(matA).operand(), b = sparseOf(matB).operand();
    SparseMatrix& c = sparseOf(matC);
    require(descriptor->estimationBuffer && descriptor->entriesOfA == a.entries);
    const int64_t products = descriptor->products;
    if (answerQuery(bytesFor<ComputeBuffer>(products, c), bytes, buffer)) return;

    const hipStream_t stream = handleOf(handle).stream;
    Arena estimation(descriptor->estimationBuffer), arena(buffer);
    const Scan firstProducts(estimation, a.entries);
    const ComputeBuffer parts(arena, products, c);
    withType(type, [&]<class T>(T) {
      launch(expandProducts<T>, gridFor(products), stream, a, b, {firstProducts.data()}, products,
             parts.sort.unsortedKeys(), static_cast<T*>(parts.values));
    });
    parts.sort.enqueue(stream);
    launch(markRuns, gridFor(products), stream, parts.sort.keys(), products, parts.runs.data());
    parts.runs.enqueue(stream);
    const int64_t entries = readBack(parts.runs.total(), stream);
    require(c.view.lines.canHold(entries), HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    c.view.entries = descriptor->entriesOfC = entries;
    descriptor->computeBuffer = buffer;
  });
}

hipsparseStatus_t hipsparseSpGEMM_copy(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                       hipsparseOperation_t opB, const void* alpha,
                                       hipsparseConstSpMatDescr_t matA,
                                       hipsparseConstSpMatDescr_t matB, const void* beta,
                                       hipsparseSpMatDescr_t matC, hipDataType type,
                                       hipsparseSpGEMMAlg_t, hipsparseSpGEMMDescr_t descriptor) {
  return call([&] {
    checkArguments(handle, opA, opB, alpha, matA, matB, beta, matC, type, descriptor);
    const SparseView c = sparseOf(matC).operand();
    require(descriptor->computeBuffer && descriptor->entriesOfC == c.entries);
    if (c.rows == 0 && !c.lines.data) return;
    require(c.lines.data);

    const Handle& self = handleOf(handle);
    const int64_t products = descriptor->products;
    Arena arena(descriptor->computeBuffer);
    const ComputeBuffer parts(arena, products, sparseOf(matC));
    launch(writeOffsets, gridFor(c.rows + 1), self.stream, parts.sort.keys(), products,
           parts.runs.data(), c);
    withType(type, [&]<class T>(T) {
      launch(sumRuns<T>, gridFor(products), self.stream, {self, alpha}, parts.sort.keys(),
             parts.sort.origins(), static_cast<const T*>(parts.values), products, parts.runs.data(),
             {self, beta}, c);
    });
  });
}
