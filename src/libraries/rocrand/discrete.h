// The tables from which discrete distributions are drawn.
#pragma once

#include <rocrand/rocrand.h>

#include <vector>

namespace chip::rand {

// The relative weights of the values from `first` on.
struct Weights {
  unsigned first;
  std::vector<double> values;
};

// Without the tails, whose values are too rare ever to be drawn.
Weights poissonWeights(double lambda);

// The arrays that a rocrand_discrete_distribution_st names, in one block.
class DiscreteTable {
 public:
  explicit DiscreteTable(const Weights& weights);

  static size_t bytesFor(size_t values);

  // The header for a copy of the arrays at this address.
  rocrand_discrete_distribution_st headerAt(void* copy) const;
  const void* arrays() const { return arrays_.data(); }
  size_t bytes() const { return bytesFor(size_); }

 private:
  unsigned first_;
  unsigned size_;
  std::vector<double> arrays_;
};

// For the device API. hipFree releases it.
rocrand_discrete_distribution uploadDistribution(const DiscreteTable& table);

}  // namespace chip::rand
