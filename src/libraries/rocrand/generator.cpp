#include "libraries/rocrand/generator.h"

#include <cmath>

#include "libraries/rocrand/tables.h"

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
  if (sequence_->isQuasiRandom()) return;
  settings_.seed = seed;
  hasStarted_ = false;
}

void Generator::setOffset(unsigned long long offset) {
  require(sequence_->takesOffset(), ROCRAND_STATUS_TYPE_ERROR);
  settings_.offset = offset;
  hasStarted_ = false;
}

void Generator::setDimensions(unsigned dimensions) {
  require(sequence_->isQuasiRandom(), ROCRAND_STATUS_TYPE_ERROR);
  require(dimensions >= 1 && dimensions <= kSobolDimensions);
  settings_.dimensions = dimensions;
  hasStarted_ = false;
}

// All give the default ordering, as rocRAND's do but for the dynamic one, which promises none.
void Generator::setOrdering(rocrand_ordering ordering) {
  const bool isXorwow = type_ == ROCRAND_RNG_PSEUDO_DEFAULT || type_ == ROCRAND_RNG_PSEUDO_XORWOW;
  const bool hasDynamic = place_.isOnDevice && type_ != ROCRAND_RNG_PSEUDO_MT19937;
  const bool isPseudo = ordering == ROCRAND_ORDERING_PSEUDO_DEFAULT ||
                        ordering == ROCRAND_ORDERING_PSEUDO_BEST ||
                        ordering == ROCRAND_ORDERING_PSEUDO_LEGACY ||
                        (ordering == ROCRAND_ORDERING_PSEUDO_SEEDED && isXorwow) ||
                        (ordering == ROCRAND_ORDERING_PSEUDO_DYNAMIC && hasDynamic);
  require(sequence_->isQuasiRandom() ? ordering == ROCRAND_ORDERING_QUASI_DEFAULT : isPseudo);
  hasStarted_ = false;
}

void Generator::start() {
  if (hasStarted_) return;
  if (!tableMemory_)
    tableMemory_ = allocate(DiscreteTable::bytesFor(kMostTabledValues), place_.isOnDevice);
  sequence_->restart(place_, settings_);
  hasStarted_ = true;
}

void Generator::generate(const Distribution& wanted, void* values, size_t count) {
  require(!std::holds_alternative<LongIntegers>(wanted) || sequence_->hasLongWords(),
          ROCRAND_STATUS_TYPE_ERROR);
  require(count % settings_.dimensions == 0, ROCRAND_STATUS_LENGTH_NOT_MULTIPLE);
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
  copyTo(place_, copy, table.arrays(), table.bytes());
  return {table.headerAt(copy)};
}
