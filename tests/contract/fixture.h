// The device under test, opened for one test case and then destroyed, so that leaks show.
// CHIP_BE chooses the backend, and CHIP_CONTRACT_MEMORY=usm|svm OpenCL's memory model.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <optional>
#include <vector>

#include "backend/discovery.h"
#include "contract/arguments.h"
#include "contract/images.h"
#include "support/error.h"

namespace contract {

using namespace chip::backend;
using chip::Failure;
using Numbers = std::vector<unsigned>;

inline constexpr std::array kMemoryKinds{MemoryKind::Device, MemoryKind::Host, MemoryKind::Shared};

const std::vector<Candidate>& candidates();

// How the action fails, or nothing if it does not.
std::optional<Failure> failureOf(const std::function<void()>& action);

struct Shape {
  std::array<uint32_t, 3> blocks{1, 1, 1};
  std::array<uint32_t, 3> threads{1, 1, 1};
  uint32_t sharedBytes = 0;
};

inline Shape oneBlock(uint32_t threads, uint32_t sharedBytes = 0) {
  return {{1, 1, 1}, {threads, 1, 1}, sharedBytes};
}

void launch(Queue& queue, Kernel& kernel, const Shape& shape, auto... arguments) {
  const void* values[] = {&arguments..., nullptr};
  queue.launch(kernel, {shape.blocks, shape.threads, values, shape.sharedBytes});
}

void record(Recording& recording, Kernel& kernel, auto... arguments) {
  const void* values[] = {&arguments..., nullptr};
  recording.add(kernel, {{1, 1, 1}, {1, 1, 1}, values, 0});
}

class Fixture {
 public:
  explicit Fixture(size_t deviceIndex = 0);
  ~Fixture();

  // What these make lasts as long as the fixture.
  Queue& addQueue(Priority priority = Priority::Normal);
  Kernel& build(const std::string& name, const chip::code::Variant& variant = {});
  template <class T = unsigned>
  T* allocate(size_t count, MemoryKind kind = MemoryKind::Device) {
    return static_cast<T*>(allocations_.emplace_back(device->allocate(kind, count * sizeof(T))));
  }

  // The variant in which this driver takes a pointer outside its allocations.
  chip::code::Variant forAnyPointer();

  // These wait for `queue`.
  template <class T>
  T* upload(const std::vector<T>& values, MemoryKind kind = MemoryKind::Device) {
    T* allocation = allocate<T>(values.size(), kind);
    queue->copy(allocation, values.data(), values.size() * sizeof(T));
    queue->finish();
    return allocation;
  }
  template <class T>
  std::vector<T> download(const T* from, size_t count = 1) {
    std::vector<T> values(count);
    queue->copy(values.data(), from, count * sizeof(T));
    queue->finish();
    return values;
  }

  const std::unique_ptr<Device> device;
  const DeviceInfo& info = device->info();
  Queue* queue = nullptr;

 private:
  std::vector<void*> allocations_;
  std::vector<std::unique_ptr<Kernel>> kernels_;
  std::vector<std::unique_ptr<Queue>> queues_;
};

// What the kernel `step` makes of a zero, given the terms 1 to `last`.
unsigned afterSteps(unsigned last);

// Numbers with no short period.
Numbers scrambled(size_t count);

}  // namespace contract

#define CONTRACT_CASE(name, tags) TEST_CASE_METHOD(contract::Fixture, name, tags)
