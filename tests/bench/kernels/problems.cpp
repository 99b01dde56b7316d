#include "problems.h"

#include <cmath>
#include <cstring>
#include <numbers>

#include "sizes.h"

namespace bench {
namespace {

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
Problem expecting(Problem problem, size_t count, Formula want, size_t step = 1,
                  double tolerance = 0) {
  problem.buffers.emplace_back(count * sizeof(T));
  problem.isRight = [=](const Bytes& got) {
    for (size_t i = 0; i < count; i += step) {
      T value;
      std::memcpy(&value, &got[i * sizeof(T)], sizeof(T));
      const double error = std::abs(static_cast<double>(value) - static_cast<double>(want(i)));
      if (std::isnan(error) || error > tolerance) return false;
    }
    return true;
  };
  return problem;
}

size_t first(size_t i) { return i % 13; }
size_t second(size_t i) { return i % 7; }

Problem inRow(std::vector<Bytes> buffers, int size, size_t threads) {
  return {std::move(buffers), size, {blocksFor(threads, kBlock), 1}, {kBlock, 1}};
}

template <class T>
Problem productProblem(int side, unsigned sidePerBlock) {
  const size_t n = side;
  const auto product = [n](size_t i) {
    size_t sum = 0;
    for (size_t k = 0; k < n; ++k) sum += first(i / n * n + k) * second(k * n + i % n);
    return sum;
  };
  // About a hundred million multiplications in all, spread over every row and column.
  const size_t step = n * n * n / 100'000'000 | 1;
  return expecting<T>({{buffer<T>(n * n, first), buffer<T>(n * n, second)},
                       side,
                       {blocksFor(n, sidePerBlock), blocksFor(n, sidePerBlock)},
                       {kTile, kTile}},
                      n * n, product, step);
}

}  // namespace

Problem triadProblem(int size) {
  return expecting<double>(
      inRow({buffer<double>(size, first), buffer<double>(size, second)}, size, size), size,
      [](size_t i) { return first(i) + 3 * second(i); });
}

Problem stencilProblem(int side) {
  const size_t n = side, cells = n * n * n;
  const auto smoothed = [n](size_t i) {
    for (const size_t index : {i % n, i / n % n, i / n / n})
      if (index == 0 || index == n - 1) return 0.0;
    size_t around = 0;
    for (const size_t step : {size_t{1}, n, n * n}) around += first(i - step) + first(i + step);
    return static_cast<double>(2 * first(i) + around) / 8;
  };
  return expecting<float>({{buffer<float>(cells, first)},
                           side,
                           {blocksFor(n, kStencilWidth), blocksFor(n, kStencilHeight)},
                           {kStencilWidth, kStencilHeight}},
                          cells, smoothed, 7);
}

Problem blackScholesProblem(int size) {
  const auto spot = [](size_t i) { return 20.0 + static_cast<double>(first(i)); };
  const auto strike = [](size_t i) { return 10.0 + static_cast<double>(i % 31); };
  const auto years = [](size_t i) { return 0.25 + static_cast<double>(second(i)); };
  const auto price = [=](size_t i) {
    const auto below = [](double d) { return std::erfc(-d / std::numbers::sqrt2) / 2; };
    const double spread = 0.3 * std::sqrt(years(i)),
                 discounted = strike(i) * std::exp(-0.02 * years(i));
    const double d = std::log(spot(i) / discounted) / spread + spread / 2;
    return spot(i) * below(d) - discounted * below(d - spread);
  };
  return expecting<float>(
      inRow({buffer<float>(size, spot), buffer<float>(size, strike), buffer<float>(size, years)},
            size, size),
      size, price, 11, 1e-4);
}

Problem transposeProblem(int side) {
  const size_t n = side;
  const auto value = [](size_t i) { return i % 1'000'003; };
  return expecting<float>({{buffer<float>(n * n, value)},
                           side,
                           {blocksFor(n, kTransposeTile), blocksFor(n, kTransposeTile)},
                           {kTransposeTile, kTransposeRows}},
                          n * n, [=](size_t i) { return value(i % n * n + i / n); });
}

Problem sgemmProblem(int side) { return productProblem<float>(side, kTile * kPatch); }

Problem dgemmProblem(int side) { return productProblem<double>(side, kTile); }

Problem nbodyProblem(int bodies) {
  const size_t n = bodies;
  const auto cell = [](size_t i) { return i % 4 == 3 ? 1.0 : static_cast<double>(i * i % 61); };
  const auto acceleration = [=](size_t i) {
    double sum = 0;
    for (size_t other = 0; other < n && i % 4 != 3; ++other) {
      const auto apart = [&](size_t axis) {
        return cell(4 * other + axis) - cell(i / 4 * 4 + axis);
      };
      sum += apart(i % 4) *
             std::pow(apart(0) * apart(0) + apart(1) * apart(1) + apart(2) * apart(2) + 0.5, -1.5);
    }
    return sum;
  };
  return expecting<float>(inRow({buffer<float>(4 * n, cell)}, bodies, n), 4 * n, acceleration,
                          n / 16 | 1, 1e-6 * bodies);
}

Problem histogramProblem(int size) {
  const auto byte = [](size_t i) { return i * 2654435761u >> 13 & (kBins - 1); };
  std::vector<unsigned> bins(kBins);
  for (int i = 0; i < size; ++i) ++bins[byte(i)];
  return expecting<unsigned>(
      inRow({buffer<unsigned char>(size, byte)}, size, size / kBytesPerThread), kBins,
      [=](size_t bin) { return bins[bin]; });
}

Problem reduceProblem(int size) {
  const auto sum = [](size_t block) {
    size_t total = 0;
    for (size_t i = 0; i < kBlock; ++i) total += first(block * kBlock + i);
    return total;
  };
  return expecting<int>(inRow({buffer<int>(size, first)}, size, size), size / kBlock, sum);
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
  return expecting<float>(inRow({buffer<int>(rows + 1, start), buffer<int>(start(rows), column),
                                 buffer<float>(start(rows), first), buffer<float>(rows, second)},
                                rows, size_t{32} * rows),
                          rows, product);
}

Problem scanProblem(int size) {
  const auto sum = [](size_t last) {
    size_t total = 0;
    for (size_t i = last / kBlock * kBlock; i <= last; ++i) total += first(i);
    return total;
  };
  return expecting<int>(inRow({buffer<int>(size, first)}, size, size), size, sum, 101);
}

Problem softmaxProblem(int rows) {
  const size_t cells = static_cast<size_t>(rows) * kSoftmaxColumns;
  const auto cell = [](size_t i) { return static_cast<double>(first(i)) / 4; };
  const auto share = [=](size_t i) {
    double sum = 0;
    for (size_t column = 0; column < kSoftmaxColumns; ++column)
      sum += std::exp(cell(i / kSoftmaxColumns * kSoftmaxColumns + column));
    return std::exp(cell(i)) / sum;
  };
  return expecting<_Float16>(inRow({buffer<_Float16>(cells, cell)}, rows, size_t{32} * rows), cells,
                             share, cells / 4096 | 1, 2e-6);
}

}  // namespace bench
