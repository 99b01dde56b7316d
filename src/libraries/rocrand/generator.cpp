#include "libraries/rocrand/generator.h"

#include <cmath>
#include <cstring>

using namespace chip::rand;
using Generator = rocrand_generator_base_type;

namespace {

// Beyond it, rocRAND takes a normal distribution for Poisson's.
constexpr double kLargestTabledLambda = 4000;
// That lambda's table has 850.
constexpr size_t kMostTabledValues = 1024;

bool isCapturing(hipStream_t stream) {
  hipStreamCaptureStatus status;
  check(hipStreamIsCapturing(stream, &status));
  return status != hipStreamCaptureStatusNone;
}

}  // namespace

Generator::rocrand_generator_base_type(rocrand_rng_type type, Kind kind)
    : type_(type), kind_(kind), sequence_(makeSequence(type)), place_{kind == Kind::Device} {}

void Generator::setSeed(unsigned long long seed) {
  seed_ = seed;
  hasStarted_ = false;
}

void Generator::setOffset(unsigned long long offset) {
  offset_ = offset;
  hasStarted_ = false;
}

// All give the default ordering, as rocRAND's do but for the dynamic one, which promises none.
void Generator::setOrdering(rocrand_ordering ordering) {
  const bool isXorwow = type_ == ROCRAND_RNG_PSEUDO_DEFAULT || type_ == ROCRAND_RNG_PSEUDO_XORWOW;
  require(ordering == ROCRAND_ORDERING_PSEUDO_DEFAULT || ordering == ROCRAND_ORDERING_PSEUDO_BEST ||
          ordering == ROCRAND_ORDERING_PSEUDO_LEGACY ||
          (ordering == ROCRAND_ORDERING_PSEUDO_SEEDED && isXorwow) ||
          (ordering == ROCRAND_ORDERING_PSEUDO_DYNAMIC && place_.isOnDevice));
  hasStarted_ = false;
}

void Generator::start() {
  if (hasStarted_) return;
  if (!tableMemory_)
    tableMemory_ = allocate(DiscreteTable::bytesFor(kMostTabledValues), place_.isOnDevice);
  sequence_->restart(place_, seed_, offset_);
  hasStarted_ = true;
}

void Generator::generate(const Distribution& wanted, void* values, size_t count) {
  require(values || count == 0);
  start();
  if (count == 0) return;
  if (kind_ == Kind::HostAfterStream) check(hipStreamSynchronize(place_.stream));
  sequence_->generate(place_, wanted, values, count);
}

void Generator::generatePoisson(double lambda, unsigned* values, size_t count) {
  if (lambda > kLargestTabledLambda)
    return generate(RoundedNormal{lambda, std::sqrt(lambda)}, values, count);
  start();
  generate(poissonTable(lambda), values, count);
}

Discrete Generator::poissonTable(double lambda) {
  auto& tables = place_.isOnDevice && isCapturing(place_.stream) ? capturedTables_ : latestTable_;
  if (!tables.contains(lambda)) {
    latestTable_.clear();
    tables.emplace(lambda, poissonWeights(lambda));
  }
  const DiscreteTable& table = tables.at(lambda);
  void* copy = tableMemory_.get();
  if (place_.isOnDevice)
    check(
        hipMemcpyAsync(copy, table.arrays(), table.bytes(), hipMemcpyHostToDevice, place_.stream));
  else
    std::memcpy(copy, table.arrays(), table.bytes());
  return {table.headerAt(copy)};
}
