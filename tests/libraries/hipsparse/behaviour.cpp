// Statuses, descriptors, batches, graphs and threads.
#include <string_view>
#include <thread>

#include "matrices.h"

namespace {

constexpr float kOne = 1, kZero = 0;

hipsparseStatus_t spmv(hipsparseHandle_t with, const Sparse& a, const Dense& x, const Dense& y,
                       hipsparseOperation_t operation = kPlain,
                       hipDataType computeType = HIP_R_32F) {
  return hipsparseSpMV(with, operation, &kOne, a.descriptor, x.vector, &kZero, y.vector,
                       computeType, HIPSPARSE_SPMV_ALG_DEFAULT, nullptr);
}

void badArgumentsChangeNothing() {
  const Matrix initial = randomMatrix(4, 1);
  const Sparse a(randomMatrix(4, 5), {}), square(randomMatrix(4, 4), {});
  const Dense x(randomMatrix(5, 1)), y(initial);
  constexpr auto kInvalid = HIPSPARSE_STATUS_INVALID_VALUE;
  EXPECT(spmv(nullptr, a, x, y) == kInvalid);
  EXPECT(spmv(handle, a, y, y) == kInvalid);
  EXPECT(spmv(handle, a, x, y, HIPSPARSE_OPERATION_TRANSPOSE) == kInvalid);
  EXPECT(spmv(handle, square, y, y, hipsparseOperation_t(3)) == kInvalid);
  EXPECT(spmv(handle, a, x, y, kPlain, HIP_C_32F) == HIPSPARSE_STATUS_NOT_SUPPORTED);

  hipsparseSpSVDescr_t unanalysed;
  SPARSE(hipsparseSpSV_createDescr(&unanalysed));
  EXPECT(hipsparseSpSV_solve(handle, kPlain, &kOne, square.descriptor, y.vector, y.vector, type,
                             HIPSPARSE_SPSV_ALG_DEFAULT, unanalysed) == kInvalid);
  SPARSE(hipsparseSpSV_destroyDescr(unanalysed));
  EXPECT(y.holds(initial));

  void* descriptor = nullptr;
  EXPECT(hipsparseCreateDnMat(&descriptor, 4, 5, 3, x.values.data(), type, HIPSPARSE_ORDER_COL) ==
         kInvalid);
  EXPECT(hipsparseCreateDnVec(&descriptor, -1, x.values.data(), type) == kInvalid);
  EXPECT(hipsparseCreateCoo(&descriptor, 4, 5, 1, nullptr, nullptr, nullptr, HIPSPARSE_INDEX_32I,
                            HIPSPARSE_INDEX_BASE_ZERO, type) == kInvalid);
  EXPECT(descriptor == nullptr);
  EXPECT(hipsparseCooSetPointers(a.descriptor, &descriptor, &descriptor, &descriptor) == kInvalid);

  hipsparseHybMat_t hybrid;
  EXPECT(hipsparseGetErrorName(hipsparseCreateHybMat(&hybrid)) ==
         std::string_view("HIPSPARSE_STATUS_NOT_SUPPORTED"));
}

void descriptorsKeepTheirFields() {
  const Sparse a(randomMatrix(4, 5), {HIPSPARSE_FORMAT_CSC, HIPSPARSE_INDEX_64I,
                                      HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ONE});
  int64_t rows, columns, entries, step;
  void *lines, *places, *values;
  hipsparseIndexType_t lineType, placeType;
  hipsparseIndexBase_t base;
  hipDataType valueType;
  SPARSE(hipsparseCscGet(a.descriptor, &rows, &columns, &entries, &lines, &places, &values,
                         &lineType, &placeType, &base, &valueType));
  EXPECT(rows == 4 && columns == 5 && entries == 20 && base == HIPSPARSE_INDEX_BASE_ONE);
  EXPECT(lines == a.lines.data() && places == a.places.data() && values == a.values.data());
  EXPECT(lineType == HIPSPARSE_INDEX_64I && placeType == HIPSPARSE_INDEX_32I && valueType == type);

  const Dense b(randomMatrix(2, 3), HIPSPARSE_ORDER_ROW);
  hipsparseOrder_t order;
  SPARSE(hipsparseDnMatGet(b.descriptor, &rows, &columns, &step, &values, &valueType, &order));
  EXPECT(rows == 2 && columns == 3 && step == 6 && values == b.values.data() && order == b.order);

  hipsparseMatDescr_t properties;
  SPARSE(hipsparseCreateMatDescr(&properties));
  SPARSE(hipsparseSetMatIndexBase(properties, HIPSPARSE_INDEX_BASE_ONE));
  EXPECT(hipsparseGetMatIndexBase(properties) == HIPSPARSE_INDEX_BASE_ONE);
  SPARSE(hipsparseDestroyMatDescr(properties));
}

// Two matrices of one pattern multiply one B. Stacked, they are an ordinary product.
void batchesShareOperands() {
  const Matrix stacked = randomMatrix(6, 4), b = randomMatrix(4, 2), c(6, 2, NAN);
  const Sparse values(stacked, {}), a(randomMatrix(3, 4), {});
  const Dense matB(b), results(c, HIPSPARSE_ORDER_ROW), matC(Matrix(3, 2), HIPSPARSE_ORDER_ROW);
  SPARSE(hipsparseCsrSetPointers(a.descriptor, a.lines.data(), values.places.data(),
                                 values.values.data()));
  SPARSE(hipsparseCsrSetStridedBatch(a.descriptor, 2, 0, a.entries));
  SPARSE(hipsparseDnMatSetValues(matC.descriptor, results.values.data()));
  SPARSE(hipsparseDnMatSetStridedBatch(matC.descriptor, 2, matC.values.numbers().size()));
  SPARSE(hipsparseSpMM(handle, kPlain, kPlain, &kOne, a.descriptor, matB.descriptor, &kZero,
                       matC.descriptor, type, HIPSPARSE_SPMM_ALG_DEFAULT, nullptr));
  EXPECT(results.holds(multiply(1, stacked, b, 0, c)));
}

// The graph multiplies by a triangle and then solves with it.
void callsAreCaptured() {
  Matrix triangle = randomMatrix(20, 20);
  for (int i = 0; i < triangle.rows; ++i)
    for (int j = i; j < triangle.columns; ++j) triangle(i, j) = i == j;
  const Matrix x = randomMatrix(20, 1), zeros(20, 1);
  const Sparse a(triangle, {HIPSPARSE_FORMAT_COO});
  const Dense vecX(x), vecY(zeros), solution(zeros);
  hipsparseSpSVDescr_t solver;
  SPARSE(hipsparseSpSV_createDescr(&solver));
  const auto step = [&](auto function, auto... last) {
    SPARSE(function(handle, kPlain, &kOne, a.descriptor, vecY.vector, solution.vector, type,
                    HIPSPARSE_SPSV_ALG_DEFAULT, solver, last...));
  };
  size_t bytes;
  step(hipsparseSpSV_bufferSize, &bytes);
  const Memory buffer(bytes);

  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamCreate(&stream));
  SPARSE(hipsparseSetStream(handle, stream));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  SPARSE(spmv(handle, a, vecX, vecY));
  step(hipsparseSpSV_analysis, buffer.data());
  step(hipsparseSpSV_solve);
  OK(hipStreamEndCapture(stream, &graph));
  EXPECT(vecY.holds(zeros) && solution.holds(zeros));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  OK(hipGraphLaunch(executable, stream));
  OK(hipStreamSynchronize(stream));
  EXPECT(solution.holds(x));
  SPARSE(hipsparseSetStream(handle, nullptr));
  SPARSE(hipsparseSpSV_destroyDescr(solver));
}

void threadsShareAHandle() {
  std::vector<std::thread> threads;
  for (int rows = 30; rows < 33; ++rows)
    threads.emplace_back([rows] {
      for (int round = 0; round < 10; ++round) {
        const Matrix a = randomMatrix(rows, 20, 30), x = randomMatrix(20, 1), y(rows, 1);
        const Dense vecY(y);
        SPARSE(spmv(handle, Sparse(a, {}), Dense(x), vecY));
        EXPECT(vecY.holds(multiply(1, a, x, 0, y)));
      }
    });
  for (std::thread& thread : threads) thread.join();
}

}  // namespace

int main() {
  type = HIP_R_32F;
  SPARSE(hipsparseCreate(&handle));
  badArgumentsChangeNothing();
  descriptorsKeepTheirFields();
  batchesShareOperands();
  callsAreCaptured();
  threadsShareAHandle();
  SPARSE(hipsparseDestroy(handle));
  return pass();
}
