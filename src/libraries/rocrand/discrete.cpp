#include "libraries/rocrand/discrete.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "libraries/rocrand/memory.h"

namespace chip::rand {
namespace {

// Vose's method. Taking the last of each kind first gives the table that rocRAND has.
void fillAliases(std::vector<double> shares, double* chanceToStay, unsigned* aliases) {
  const double even = 1.0 / shares.size();
  std::vector<unsigned> poor, rich;
  const auto classify = [&](unsigned i) { (shares[i] < even ? poor : rich).push_back(i); };
  for (unsigned i = 0; i < shares.size(); ++i) classify(i);
  std::fill_n(chanceToStay, shares.size(), 1.0);
  while (!poor.empty() && !rich.empty()) {
    const unsigned taker = poor.back(), giver = rich.back();
    poor.pop_back();
    rich.pop_back();
    chanceToStay[taker] = shares[taker] * shares.size();
    aliases[taker] = giver;
    shares[giver] = shares[giver] + shares[taker] - even;
    classify(giver);
  }
}

}  // namespace

Weights poissonWeights(double lambda) {
  constexpr double kRarest = 1e-12;
  const auto chance = [&](double k) {
    int sign;  // std::lgamma would write it to a global
    return std::exp(k * std::log(lambda) - lgamma_r(k + 1, &sign) - lambda);
  };
  Weights weights{unsigned(lambda)};
  while (weights.first > 0 && chance(weights.first - 1) >= kRarest) --weights.first;
  for (double k = weights.first; chance(k) >= kRarest; ++k) weights.values.push_back(chance(k));
  return weights;
}

DiscreteTable::DiscreteTable(const Weights& weights)
    : first_(weights.first), size_(weights.values.size()), arrays_(bytes() / sizeof(double) + 1) {
  std::vector<double> shares = weights.values;
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  require(std::isfinite(total) && total > 0 && std::ranges::min(shares) >= 0);
  for (double& share : shares) share /= total;

  const rocrand_discrete_distribution_st header = headerAt(arrays_.data());
  std::partial_sum(shares.begin(), shares.end(), header.cdf);
  std::vector<unsigned> aliases(size_);
  fillAliases(std::move(shares), header.probability, aliases.data());
  std::memcpy(header.alias, aliases.data(), size_ * sizeof(unsigned));
}

size_t DiscreteTable::bytesFor(size_t values) {
  return values * (2 * sizeof(double) + sizeof(unsigned));
}

rocrand_discrete_distribution_st DiscreteTable::headerAt(void* copy) const {
  double* probability = static_cast<double*>(copy);
  double* cdf = probability + size_;
  return {size_, first_, reinterpret_cast<unsigned*>(cdf + size_), probability, cdf};
}

rocrand_discrete_distribution uploadDistribution(const DiscreteTable& table) {
  using Header = rocrand_discrete_distribution_st;
  Memory memory = allocate(sizeof(Header) + table.bytes(), /*isOnDevice=*/true);
  Header* start = static_cast<Header*>(memory.get());
  const Header header = table.headerAt(start + 1);
  check(hipMemcpy(start, &header, sizeof header, hipMemcpyHostToDevice));
  check(hipMemcpy(start + 1, table.arrays(), table.bytes(), hipMemcpyHostToDevice));
  return static_cast<Header*>(memory.release());
}

}  // namespace chip::rand
