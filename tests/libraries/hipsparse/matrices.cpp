#include "matrices.h"

#include <cstring>
#include <random>

namespace {

constexpr int kPadding = 3;
constexpr size_t kGuardBytes = 256;

bool isComplex() { return type == HIP_C_32F || type == HIP_C_64F; }
bool isDouble() { return type == HIP_R_64F || type == HIP_C_64F; }

template <class Stored, class Given>
std::vector<char> bytesAs(const std::vector<Given>& given) {
  const std::vector<Stored> stored(given.begin(), given.end());
  const char* bytes = reinterpret_cast<const char*>(stored.data());
  return {bytes, bytes + stored.size() * sizeof(Stored)};
}

std::vector<char> bytesOf(const Numbers& numbers) {
  std::vector<double> parts;
  for (const Number number : numbers) {
    parts.push_back(number.real());
    if (isComplex()) parts.push_back(number.imag());
  }
  return isDouble() ? bytesAs<double>(parts) : bytesAs<float>(parts);
}

Memory memoryOf(const std::vector<char>& bytes) { return Memory(bytes.size(), bytes.data()); }

template <class Wanted, class Stored>
std::vector<Wanted> downloadAs(const void* data, size_t bytes) {
  const std::vector<Stored> stored =
      download(static_cast<const Stored*>(data), bytes / sizeof(Stored));
  return {stored.begin(), stored.end()};
}

int leadingDimension(const Matrix& matrix, hipsparseOrder_t order) {
  return (order == HIPSPARSE_ORDER_ROW ? matrix.columns : matrix.rows) + kPadding;
}

Numbers padded(const Matrix& matrix, hipsparseOrder_t order) {
  const bool byRows = order == HIPSPARSE_ORDER_ROW;
  const int step = leadingDimension(matrix, order);
  Numbers result(size_t(step) * (byRows ? matrix.rows : matrix.columns), 777);
  for (int row = 0; row < matrix.rows; ++row)
    for (int column = 0; column < matrix.columns; ++column)
      result[byRows ? row * step + column : column * step + row] = matrix(row, column);
  return result;
}

}  // namespace

int randomBelow(int limit) {
  thread_local std::minstd_rand random(1);
  return random() % limit;
}

Number randomNumber() {
  const double real = (1 + randomBelow(3)) * (randomBelow(2) ? 1 : -1);
  return {real, isComplex() ? randomBelow(5) - 2.0 : 0};
}

Matrix randomMatrix(int rows, int columns, int percentFilled) {
  Matrix matrix(rows, columns);
  for (Number& value : matrix.values)
    if (randomBelow(100) < percentFilled) value = randomNumber();
  return matrix;
}

Matrix applied(hipsparseOperation_t operation, const Matrix& matrix) {
  if (operation == kPlain) return matrix;
  Matrix result(matrix.columns, matrix.rows);
  for (int i = 0; i < matrix.rows; ++i)
    for (int j = 0; j < matrix.columns; ++j)
      result(j, i) = operation == HIPSPARSE_OPERATION_TRANSPOSE ? matrix(i, j) : conj(matrix(i, j));
  return result;
}

Matrix multiply(Number alpha, const Matrix& a, const Matrix& b, Number beta, const Matrix& c) {
  Matrix result(c.rows, c.columns);
  for (int i = 0; i < c.rows; ++i)
    for (int j = 0; j < c.columns; ++j) {
      for (int k = 0; k < a.columns; ++k) result(i, j) += alpha * a(i, k) * b(k, j);
      if (beta != 0.0) result(i, j) += beta * c(i, j);
    }
  return result;
}

Memory::Memory(size_t bytes, const void* contents) : bytes_(bytes) {
  std::vector<char> initial(bytes + kGuardBytes, -1);  // NaNs, as numbers
  if (contents) std::memcpy(initial.data(), contents, bytes);
  data_.reset(upload(initial), [bytes](char* data) {
    EXPECT(download(data + bytes, kGuardBytes) == std::vector<char>(kGuardBytes, -1));
    OK(hipFree(data));
  });
}

Memory::Memory(const Numbers& numbers) : Memory(memoryOf(bytesOf(numbers))) {}

Memory::Memory(const std::vector<int64_t>& indices, hipsparseIndexType_t indexType)
    : Memory(memoryOf(indexType == HIPSPARSE_INDEX_64I ? bytesAs<int64_t>(indices)
                                                       : bytesAs<int32_t>(indices))) {}

Numbers Memory::numbers() const {
  const std::vector<double> parts = isDouble() ? downloadAs<double, double>(data(), bytes_)
                                               : downloadAs<double, float>(data(), bytes_);
  Numbers result;
  for (size_t i = 0; i < parts.size(); i += 1 + isComplex())
    result.emplace_back(parts[i], isComplex() ? parts[i + 1] : 0);
  return result;
}

std::vector<int64_t> Memory::indices(hipsparseIndexType_t indexType) const {
  return indexType == HIPSPARSE_INDEX_64I ? downloadAs<int64_t, int64_t>(data(), bytes_)
                                          : downloadAs<int64_t, int32_t>(data(), bytes_);
}

Scalar::Scalar(Number value) : onHost_(bytesOf({value})), onDevice_(memoryOf(onHost_)) {}

Scalar::operator const void*() const {
  hipsparsePointerMode_t mode;
  SPARSE(hipsparseGetPointerMode(handle, &mode));
  return mode == HIPSPARSE_POINTER_MODE_HOST ? onHost_.data() : onDevice_.data();
}

Storage nextStorage(hipsparseFormat_t format) {
  static int calls = 0;
  const int n = calls++ % 13;  // a prime, so that no loop of cases keeps in step
  SPARSE(hipsparseSetPointerMode(handle, hipsparsePointerMode_t(calls / 2 % 2)));
  const auto width = [](bool isWide) { return isWide ? HIPSPARSE_INDEX_64I : HIPSPARSE_INDEX_32I; };
  return {format, width(n % 3 > (format == HIPSPARSE_FORMAT_COO)), width(n % 3 == 2),
          hipsparseIndexBase_t(n % 2)};
}

Sparse::Sparse(const Matrix& matrix, Storage storage) : storage(storage) {
  const bool isCoo = storage.format == HIPSPARSE_FORMAT_COO;
  const bool isCsc = storage.format == HIPSPARSE_FORMAT_CSC;
  const Matrix byLines = applied(isCsc ? HIPSPARSE_OPERATION_TRANSPOSE : kPlain, matrix);
  std::vector<int64_t> offsets{storage.base}, lineIndices, placeIndices;
  Numbers nonzeros;
  for (int line = 0; line < byLines.rows; ++line) {
    for (int place = 0; place < byLines.columns; ++place) {
      if (byLines(line, place) == 0.0) continue;
      lineIndices.push_back(line + storage.base);
      placeIndices.push_back(place + storage.base);
      nonzeros.push_back(byLines(line, place));
    }
    offsets.push_back(nonzeros.size() + storage.base);
  }
  entries = nonzeros.size();
  lines = Memory(isCoo ? lineIndices : offsets, storage.lineType);
  places = Memory(placeIndices, storage.placeType);
  values = Memory(nonzeros);
  void* const placesOrNull = entries ? places.data() : nullptr;
  void* const valuesOrNull = entries ? values.data() : nullptr;
  if (isCoo)
    SPARSE(hipsparseCreateCoo(&descriptor, matrix.rows, matrix.columns, entries, lines.data(),
                              placesOrNull, valuesOrNull, storage.placeType, storage.base, type));
  else
    SPARSE((isCsc ? hipsparseCreateCsc : hipsparseCreateCsr)(
        &descriptor, matrix.rows, matrix.columns, entries, lines.data(), placesOrNull, valuesOrNull,
        storage.lineType, storage.placeType, storage.base, type));
}

Sparse::~Sparse() { SPARSE(hipsparseDestroySpMat(descriptor)); }

void Sparse::allocate() {
  int64_t rows, columns, count;
  SPARSE(hipsparseSpMatGetSize(descriptor, &rows, &columns, &count));
  entries = count;
  const std::vector<int64_t> unset(count, -1);
  if (storage.format == HIPSPARSE_FORMAT_COO) lines = Memory(unset, storage.lineType);
  places = Memory(unset, storage.placeType);
  values = Memory(Numbers(count, NAN));
  const auto set = storage.format == HIPSPARSE_FORMAT_COO   ? hipsparseCooSetPointers
                   : storage.format == HIPSPARSE_FORMAT_CSC ? hipsparseCscSetPointers
                                                            : hipsparseCsrSetPointers;
  SPARSE(set(descriptor, lines.data(), places.data(), values.data()));
}

bool Sparse::operator==(const Sparse& other) const {
  return lines.indices(storage.lineType) == other.lines.indices(other.storage.lineType) &&
         places.indices(storage.placeType) == other.places.indices(other.storage.placeType) &&
         values.numbers() == other.values.numbers();
}

Dense::Dense(const Matrix& matrix, hipsparseOrder_t order)
    : order(order), values(padded(matrix, order)) {
  SPARSE(hipsparseCreateDnMat(&descriptor, matrix.rows, matrix.columns,
                              leadingDimension(matrix, order), values.data(), type, order));
  SPARSE(hipsparseCreateDnVec(&vector, matrix.rows, values.data(), type));
}

Dense::~Dense() {
  SPARSE(hipsparseDestroyDnMat(descriptor));
  SPARSE(hipsparseDestroyDnVec(vector));
}

bool Dense::holds(const Matrix& expected) const {
  return values.numbers() == padded(expected, order);
}
