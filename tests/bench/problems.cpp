#include "problems.h"

#include <cstring>

namespace bench {
namespace {

constexpr unsigned kBlock = 256;
constexpr unsigned kTile = 16;

unsigned blocksFor(size_t count, unsigned threads) { return (count + threads - 1) / threads; }

template <class T, class Formula>
Bytes buffer(size_t count, Formula formula) {
  Bytes bytes(count * sizeof(T));
  for (size_t i = 0; i < count; ++i) {
    const T value = static_cast<T>(formula(i));
    std::memcpy(&bytes[i * sizeof(T)], &value, sizeof(T));
  }
  return bytes;
}

// Adds the output buffer and the check of every `step`th value.
template <class T, class Formula>
Problem expecting(Problem problem, size_t count, Formula want, size_t step = 1) {
  problem.buffers.emplace_back(count * sizeof(T));
  problem.isRight = [=](const Bytes& got) {
    for (size_t i = 0; i < count; i += step) {
      const T value = static_cast<T>(want(i));
      if (std::memcmp(&got[i * sizeof(T)], &value, sizeof(T)) != 0) return false;
    }
    return true;
  };
  return problem;
}

size_t first(size_t i) { return i % 13; }
size_t second(size_t i) { return i % 7; }

}  // namespace

Problem emptyProblem(int size) { return {.size = size}; }

Problem triadProblem(int size) {
  return expecting<double>({{buffer<double>(size, first), buffer<double>(size, second)},
                            size,
                            {blocksFor(size, kBlock), 1},
                            {kBlock, 1}},
                           size, [](size_t i) { return first(i) + 3 * second(i); });
}

Problem dgemmProblem(int size) {
  const size_t n = size;
  const auto product = [n](size_t i) {
    size_t sum = 0;
    for (size_t k = 0; k < n; ++k) sum += first(i / n * n + k) * second(k * n + i % n);
    return sum;
  };
  // About a hundred million multiplications in all, spread over every row and column.
  const size_t step = n * n * n / 100'000'000 | 1;
  return expecting<double>({{buffer<double>(n * n, first), buffer<double>(n * n, second)},
                            size,
                            {blocksFor(n, kTile), blocksFor(n, kTile)},
                            {kTile, kTile}},
                           n * n, product, step);
}

Problem reduceProblem(int size) {
  const auto sum = [](size_t block) {
    size_t total = 0;
    for (size_t i = 0; i < kBlock; ++i) total += first(block * kBlock + i);
    return total;
  };
  return expecting<int>({{buffer<int>(size, first)}, size, {size / kBlock, 1}, {kBlock, 1}},
                        size / kBlock, sum);
}

Problem spmvProblem(int rows) {
  // Rows have 16, 48, 80 and 112 entries in turn.
  const auto start = [](size_t row) { return row / 4 * 256 + row % 4 * (row % 4) * 16; };
  const auto column = [rows](size_t i) { return (i / 64 + i % 64 * 3) % rows; };
  const auto product = [=](size_t row) {
    size_t sum = 0;
    for (size_t i = start(row); i < start(row + 1); ++i) sum += first(i) * second(column(i));
    return sum;
  };
  return expecting<float>({{buffer<int>(rows + 1, start), buffer<int>(start(rows), column),
                            buffer<float>(start(rows), first), buffer<float>(rows, second)},
                           rows,
                           {blocksFor(rows, kBlock / 32), 1},
                           {kBlock, 1}},
                          rows, product);
}

}  // namespace bench
