// A generator: its settings, and its place in its sequence.
#pragma once

#include <map>
#include <mutex>

#include "libraries/rocrand/discrete.h"
#include "libraries/rocrand/engines.h"
#include "libraries/rocrand/memory.h"

// The name is upstream's. Whoever calls a member holds the mutex.
struct rocrand_generator_base_type {
 public:
  enum class Kind { Device, HostAfterStream, Host };

  rocrand_generator_base_type(rocrand_rng_type type, Kind kind);

  void setStream(hipStream_t stream) { place_.stream = stream; }
  // These four start the sequence again.
  void setSeed(unsigned long long seed);
  void setOffset(unsigned long long offset);
  void setDimensions(unsigned dimensions);
  void setOrdering(rocrand_ordering ordering);

  // Allocates all that generating needs, so that it can be captured afterwards.
  void start();
  void generate(const chip::rand::Distribution& wanted, void* values, size_t count);
  void generatePoisson(double lambda, unsigned* values, size_t count);

  std::mutex mutex;

 private:
  chip::rand::Discrete poissonTable(double lambda);

  const rocrand_rng_type type_;
  const Kind kind_;
  const std::unique_ptr<chip::rand::Sequence> sequence_;
  chip::rand::Place place_;
  chip::rand::Settings settings_;
  bool hasStarted_ = false;
  chip::rand::Memory tableMemory_;
  // By lambda. A graph copies its table at every launch, so those are never dropped.
  std::map<double, chip::rand::DiscreteTable> latestTable_, capturedTables_;
};
