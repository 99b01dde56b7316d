// Compares each operation with dense arithmetic. The argument is a type's letter: s, d, c or z.
#include <cstring>

#include "matrices.h"

namespace {

struct Shape {
  int rows, columns, percentFilled;
};

constexpr Shape kShapes[] = {{37, 53, 20}, {5, 301, 90}, {300, 7, 10}, {1, 1, 100},
                             {9, 4, 0},    {0, 6, 0},    {6, 0, 0}};

hipsparseOrder_t randomOrder() {
  return randomBelow(2) ? HIPSPARSE_ORDER_ROW : HIPSPARSE_ORDER_COL;
}

// The values of `matrix` at the nonzeros of `pattern`, in the format's order.
Numbers sample(const Matrix& matrix, const Matrix& pattern, hipsparseFormat_t format) {
  const auto operation = format == HIPSPARSE_FORMAT_CSC ? HIPSPARSE_OPERATION_TRANSPOSE : kPlain;
  const Numbers values = applied(operation, matrix).values,
                mask = applied(operation, pattern).values;
  Numbers result;
  for (size_t i = 0; i < values.size(); ++i)
    if (mask[i] != 0.0) result.push_back(values[i]);
  return result;
}

// Half the time, beta is zero and the output starts as NaNs.
struct Update {
  Update(int rows, int columns)
      : initial(beta == 0.0 ? Matrix(rows, columns, NAN) : randomMatrix(rows, columns)) {}

  Number alpha = randomNumber(), beta = randomBelow(2) ? randomNumber() : 0;
  Scalar alphaArgument{alpha}, betaArgument{beta};
  Matrix initial;
};

void spmv(const Matrix& a, hipsparseFormat_t format, hipsparseOperation_t operation,
          hipsparseSpMVAlg_t algorithm = HIPSPARSE_SPMV_ALG_DEFAULT) {
  const Sparse stored(applied(operation, a), nextStorage(format));
  const Matrix x = randomMatrix(a.columns, 1);
  const Update u(a.rows, 1);
  const Dense vecX(x), vecY(u.initial);
  const auto step = [&](auto function, auto last) {
    SPARSE(function(handle, operation, u.alphaArgument, stored.descriptor, vecX.vector,
                    u.betaArgument, vecY.vector, type, algorithm, last));
  };
  size_t bytes;
  step(hipsparseSpMV_bufferSize, &bytes);
  const Memory buffer(bytes);
  step(hipsparseSpMV_preprocess, buffer.data());
  step(hipsparseSpMV, buffer.data());
  EXPECT(vecY.holds(multiply(u.alpha, a, x, u.beta, u.initial)));
}

// Large enough for tiles: rows that span several, rows near the length at which they are split,
// long rows among short ones, and a stretch of empty rows.
void spmvOnUnevenRows() {
  Matrix wide(40, 6000), tall(4500, 300);
  for (int row = 0; row < wide.rows; ++row) {
    const int length = row % 13 == 0 ? 6000 - 5 * row : row % 3 ? 240 + row : randomBelow(2500);
    for (int column = 0; column < length; ++column) wide(row, column) = randomNumber();
  }
  for (int row = 0; row < tall.rows; ++row) {
    const int length = row > 1000 && row < 3500 ? 0 : row % 50 ? randomBelow(9) : randomBelow(300);
    for (int column = 0; column < length; ++column) tall(row, 299 - column) = randomNumber();
  }
  for (const Matrix* a : {&wide, &tall}) {
    for (int round = 0; round < 2; ++round) spmv(*a, HIPSPARSE_FORMAT_CSR, kPlain);
    spmv(*a, HIPSPARSE_FORMAT_CSC, HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
  }
  spmv(wide, HIPSPARSE_FORMAT_CSR, kPlain, HIPSPARSE_SPMV_CSR_ALG2);
}

void spmm(const Matrix& a, hipsparseFormat_t format, hipsparseOperation_t opA, int columns) {
  const hipsparseOperation_t opB = kOperations[randomBelow(3)];
  const Sparse stored(applied(opA, a), nextStorage(format));
  const Matrix b = randomMatrix(a.columns, columns);
  const Update u(a.rows, columns);
  const Dense matB(applied(opB, b), randomOrder()), matC(u.initial, randomOrder());
  const auto step = [&](auto function, auto last) {
    SPARSE(function(handle, opA, opB, u.alphaArgument, stored.descriptor, matB.descriptor,
                    u.betaArgument, matC.descriptor, type, HIPSPARSE_SPMM_ALG_DEFAULT, last));
  };
  size_t bytes;
  step(hipsparseSpMM_bufferSize, &bytes);
  const Memory buffer(bytes);
  step(hipsparseSpMM_preprocess, buffer.data());
  step(hipsparseSpMM, buffer.data());
  EXPECT(matC.holds(multiply(u.alpha, a, b, u.beta, u.initial)));
}

void sddmm(const Matrix& pattern, hipsparseFormat_t format, hipsparseOperation_t opA, int depth) {
  const hipsparseOperation_t opB = kOperations[randomBelow(3)];
  const Matrix a = randomMatrix(pattern.rows, depth), b = randomMatrix(depth, pattern.columns);
  Update u(pattern.rows, pattern.columns);
  for (size_t i = 0; i < pattern.values.size(); ++i)
    if (pattern.values[i] == 0.0) u.initial.values[i] = 0;
  const Sparse c(u.initial, nextStorage(format));
  const Dense matA(applied(opA, a), randomOrder()), matB(applied(opB, b), randomOrder());
  const auto step = [&](auto function, auto last) {
    SPARSE(function(handle, opA, opB, u.alphaArgument, matA.descriptor, matB.descriptor,
                    u.betaArgument, c.descriptor, type, HIPSPARSE_SDDMM_ALG_DEFAULT, last));
  };
  size_t bytes;
  step(hipsparseSDDMM_bufferSize, &bytes);
  const Memory buffer(bytes);
  step(hipsparseSDDMM_preprocess, buffer.data());
  step(hipsparseSDDMM, buffer.data());
  EXPECT(c.values.numbers() == sample(multiply(u.alpha, a, b, u.beta, u.initial), pattern, format));
}

// The stored matrix has entries in both triangles. Its diagonal divides exactly.
void spsv(int size, int percentFilled, hipsparseFormat_t format, hipsparseOperation_t operation,
          hipsparseFillMode_t fill, hipsparseDiagType_t diagonal) {
  Matrix a = randomMatrix(size, size, percentFilled), triangle(size, size);
  for (int i = 0; i < size; ++i) {
    const Number pivot = randomNumber().imag() == 0 ? Number(-2) : Number(2, 2);
    if (diagonal == HIPSPARSE_DIAG_TYPE_NON_UNIT) a(i, i) = pivot;
    for (int j = 0; j < size; ++j)
      if ((j > i) == (fill == HIPSPARSE_FILL_MODE_UPPER)) triangle(i, j) = a(i, j);
    triangle(i, i) = diagonal == HIPSPARSE_DIAG_TYPE_UNIT ? 1 : pivot;
  }
  const Sparse stored(a, nextStorage(format));
  SPARSE(hipsparseSpMatSetAttribute(stored.descriptor, HIPSPARSE_SPMAT_FILL_MODE, &fill,
                                    sizeof(fill)));
  SPARSE(hipsparseSpMatSetAttribute(stored.descriptor, HIPSPARSE_SPMAT_DIAG_TYPE, &diagonal,
                                    sizeof(diagonal)));
  const Matrix y = randomMatrix(size, 1);
  const Dense vecX(multiply(0.5, applied(operation, triangle), y, 0, y)),
      vecY(Matrix(size, 1, NAN));
  const Scalar alpha(2);
  hipsparseSpSVDescr_t solver;
  SPARSE(hipsparseSpSV_createDescr(&solver));
  const auto step = [&](auto function, const Dense& output, auto... last) {
    SPARSE(function(handle, operation, alpha, stored.descriptor, vecX.vector, output.vector, type,
                    HIPSPARSE_SPSV_ALG_DEFAULT, solver, last...));
  };
  size_t bytes;
  step(hipsparseSpSV_bufferSize, vecY, &bytes);
  const Memory buffer(bytes);
  step(hipsparseSpSV_analysis, vecY, buffer.data());
  for (const Dense* output : {&vecY, &vecX}) {
    step(hipsparseSpSV_solve, *output);
    EXPECT(output->holds(y));
  }
  SPARSE(hipsparseSpSV_destroyDescr(solver));
}

Matrix patternOf(Matrix matrix) {
  for (Number& value : matrix.values) value = value != 0.0;
  return matrix;
}

// Sums that cancel stay in the result. A second round adds to the first's.
void spgemm(const Matrix& a, const Matrix& b) {
  Matrix expected(a.rows, b.columns);
  const Matrix pattern = multiply(1, patternOf(a), patternOf(b), 0, expected);
  const Sparse matA(a, nextStorage(HIPSPARSE_FORMAT_CSR)),
      matB(b, nextStorage(HIPSPARSE_FORMAT_CSR));
  Sparse matC(expected, nextStorage(HIPSPARSE_FORMAT_CSR)), reference(pattern, matC.storage);
  for (const Number beta : {Number(0), randomNumber()}) {
    const Number alpha = randomNumber();
    const Scalar alphaArgument(alpha), betaArgument(beta);
    hipsparseSpGEMMDescr_t product;
    SPARSE(hipsparseSpGEMM_createDescr(&product));
    const auto step = [&](auto function, auto... last) {
      SPARSE(function(handle, kPlain, kPlain, alphaArgument, matA.descriptor, matB.descriptor,
                      betaArgument, matC.descriptor, type, HIPSPARSE_SPGEMM_DEFAULT, product,
                      last...));
    };
    std::vector<Memory> buffers;
    for (const auto function : {hipsparseSpGEMM_workEstimation, hipsparseSpGEMM_compute}) {
      size_t bytes;
      step(function, &bytes, nullptr);
      step(function, &bytes, buffers.emplace_back(bytes).data());
    }
    if (beta == 0.0) matC.allocate();
    step(hipsparseSpGEMM_copy);
    SPARSE(hipsparseSpGEMM_destroyDescr(product));
    expected = multiply(alpha, a, b, beta, expected);
    reference.values = Memory(sample(expected, pattern, HIPSPARSE_FORMAT_CSR));
    EXPECT(matC == reference);
  }
}

void toSparseAndBack(const Matrix& matrix, hipsparseFormat_t format) {
  const Dense dense(matrix, randomOrder()),
      copy(Matrix(matrix.rows, matrix.columns, NAN), randomOrder());
  Sparse sparse(Matrix(matrix.rows, matrix.columns), nextStorage(format));
  const auto step = [&](auto function, auto last) {
    SPARSE(function(handle, dense.descriptor, sparse.descriptor,
                    HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT, last));
  };
  size_t bytes;
  step(hipsparseDenseToSparse_bufferSize, &bytes);
  Memory buffer(bytes);
  step(hipsparseDenseToSparse_analysis, buffer.data());
  sparse.allocate();
  step(hipsparseDenseToSparse_convert, buffer.data());
  EXPECT(sparse == Sparse(matrix, sparse.storage));

  const auto algorithm = HIPSPARSE_SPARSETODENSE_ALG_DEFAULT;
  SPARSE(hipsparseSparseToDense_bufferSize(handle, sparse.descriptor, copy.descriptor, algorithm,
                                           &bytes));
  buffer = Memory(bytes);
  SPARSE(
      hipsparseSparseToDense(handle, sparse.descriptor, copy.descriptor, algorithm, buffer.data()));
  EXPECT(copy.holds(matrix));
}

void erase(std::initializer_list<Memory*> indexArrays) {
  for (Memory* array : indexArrays)
    *array = Memory(array->indices(HIPSPARSE_INDEX_32I).size() * sizeof(int));
}

void betweenSparseFormats(const Matrix& matrix, hipsparseIndexBase_t base) {
  const auto storage = [&](hipsparseFormat_t format) {
    return Storage{.format = format, .base = base};
  };
  Sparse csr(matrix, storage(HIPSPARSE_FORMAT_CSR)), coo(matrix, storage(HIPSPARSE_FORMAT_COO)),
      csc(matrix, storage(HIPSPARSE_FORMAT_CSC));
  const int entries = csr.entries;
  erase({&coo.lines});
  SPARSE(hipsparseXcsr2coo(handle, csr.lines.data<int>(), entries, matrix.rows,
                           coo.lines.data<int>(), base));
  EXPECT(coo == Sparse(matrix, coo.storage));
  erase({&csr.lines});
  SPARSE(hipsparseXcoo2csr(handle, coo.lines.data<int>(), entries, matrix.rows,
                           csr.lines.data<int>(), base));
  EXPECT(csr == Sparse(matrix, csr.storage));

  const auto step = [&](auto function, hipsparseAction_t action, auto last) {
    SPARSE(function(handle, matrix.rows, matrix.columns, entries, csr.values.data(),
                    csr.lines.data<int>(), csr.places.data<int>(),
                    action == HIPSPARSE_ACTION_NUMERIC ? csc.values.data() : nullptr,
                    csc.lines.data<int>(), csc.places.data<int>(), type, action, base,
                    HIPSPARSE_CSR2CSC_ALG1, last));
  };
  for (const hipsparseAction_t action : {HIPSPARSE_ACTION_SYMBOLIC, HIPSPARSE_ACTION_NUMERIC}) {
    erase({&csc.lines, &csc.places});
    if (action == HIPSPARSE_ACTION_NUMERIC) csc.values = Memory(Numbers(entries));
    size_t bytes;
    step(hipsparseCsr2cscEx2_bufferSize, action, &bytes);
    const Memory buffer(bytes);
    step(hipsparseCsr2cscEx2, action, buffer.data());
    EXPECT(csc == Sparse(matrix, csc.storage));
  }

  const auto convert = [&]<class T>(auto function, T) {
    SPARSE(function(handle, matrix.rows, matrix.columns, entries, csr.values.data<T>(),
                    csr.lines.data<int>(), csr.places.data<int>(), csc.values.data<T>(),
                    csc.places.data<int>(), csc.lines.data<int>(), HIPSPARSE_ACTION_NUMERIC, base));
  };
  erase({&csc.lines, &csc.places});
  csc.values = Memory(Numbers(entries));
  if (type == HIP_R_32F) convert(hipsparseScsr2csc, float{});
  if (type == HIP_R_64F) convert(hipsparseDcsr2csc, double{});
  if (type == HIP_C_32F) convert(hipsparseCcsr2csc, hipComplex{});
  if (type == HIP_C_64F) convert(hipsparseZcsr2csc, hipDoubleComplex{});
  EXPECT(csc == Sparse(matrix, csc.storage));
}

}  // namespace

int main(int argc, char** argv) {
  EXPECT(argc == 2 && std::strchr("sdcz", *argv[1]));
  const char letter = *argv[1];
  type = letter == 's'   ? HIP_R_32F
         : letter == 'd' ? HIP_R_64F
         : letter == 'c' ? HIP_C_32F
                         : HIP_C_64F;
  if (letter == 'd' || letter == 'z') requireDoubles();
  SPARSE(hipsparseCreate(&handle));

  for (const Shape shape : kShapes) {
    const Matrix a = randomMatrix(shape.rows, shape.columns, shape.percentFilled);
    for (const hipsparseFormat_t format : kFormats) {
      for (const hipsparseOperation_t operation : kOperations) {
        spmv(a, format, operation);
        for (const int columns : {0, 3, 19}) spmm(a, format, operation, columns);
        for (const int depth : {0, 45}) sddmm(a, format, operation, depth);
      }
      toSparseAndBack(a, format);
    }
    for (const int percentFilled : {0, 30}) spgemm(a, randomMatrix(a.columns, 41, percentFilled));
    betweenSparseFormats(a, HIPSPARSE_INDEX_BASE_ZERO);
    betweenSparseFormats(a, HIPSPARSE_INDEX_BASE_ONE);
  }
  spmvOnUnevenRows();
  // With over a million products, each block of a scan takes several tiles.
  if (type == HIP_R_32F) spgemm(randomMatrix(110, 100), randomMatrix(100, 100));
  for (const Shape shape : {Shape{83, 83, 60}, {10, 10, 0}, {0, 0, 0}})
    for (const hipsparseFormat_t format : kFormats)
      for (const hipsparseOperation_t operation : kOperations)
        for (const auto fill : {HIPSPARSE_FILL_MODE_LOWER, HIPSPARSE_FILL_MODE_UPPER})
          for (const auto diagonal : {HIPSPARSE_DIAG_TYPE_NON_UNIT, HIPSPARSE_DIAG_TYPE_UNIT})
            spsv(shape.rows, shape.percentFilled, format, operation, fill, diagonal);

  SPARSE(hipsparseDestroy(handle));
  return pass();
}
