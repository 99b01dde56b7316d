#include "contract/fixture.h"

#include <cstdlib>

#include "backend/level_zero/discover.h"
#include "backend/opencl/discover.h"
#include "support/settings.h"

namespace contract {
namespace {

Discovery discoverOpenCl() {
  const char* model = std::getenv("CHIP_CONTRACT_MEMORY");
  if (!model) return opencl::discover();
  return opencl::discoverWith(model == std::string_view("usm") ? opencl::MemoryModel::Usm
                                                               : opencl::MemoryModel::Svm);
}

Discovery discover() {
  const std::string backend = chip::readSetting(chip::Setting::Backend).value_or("");
  if (backend == "opencl") return discoverOpenCl();
  Discovery found = level_zero::discover();
  return backend.empty() && found.candidates.empty() ? discoverOpenCl() : found;
}

}  // namespace

const std::vector<Candidate>& candidates() {
  static const Discovery found = discover();
  CAPTURE(found.reasonsPassedOver);
  REQUIRE_FALSE(found.candidates.empty());
  return found.candidates;
}

std::optional<Failure> failureOf(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const chip::Error& error) {
    return error.failure();
  }
}

Fixture::Fixture(size_t deviceIndex) : device(candidates().at(deviceIndex).open()) {
  queue = &addQueue();
}

Fixture::~Fixture() {
  queues_.clear();
  for (void* allocation : allocations_) device->free(allocation);
}

Queue& Fixture::addQueue(Priority priority) {
  return *queues_.emplace_back(device->makeQueue(priority));
}

Kernel& Fixture::build(const std::string& name, const chip::code::Variant& variant) {
  const Image image = imageOf(name, info.target, variant);
  return *kernels_.emplace_back(device->build(image.code, image.request));
}

chip::code::Variant Fixture::forAnyPointer() {
  Kernel& address = build("address");
  void** out = allocate<void*>(1);
  const auto failure =
      failureOf([&] { launch(*queue, address, {}, uintptr_t{0x1234}, Record{}, out); });
  return {.pointersByValue = failure.has_value()};
}

unsigned afterSteps(unsigned last) {
  unsigned value = 0;
  for (unsigned term = 1; term <= last; ++term) value = value * kStepFactor + term;
  return value;
}

Numbers scrambled(size_t count) {
  Numbers values(count);
  for (unsigned value = 1; unsigned& one : values) one = value = value * 1664525 + 1013904223;
  return values;
}

}  // namespace contract
