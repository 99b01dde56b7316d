// The same work, through HIP and through the raw driver.
#pragma once

#include <hip/chip_native.h>

#include <memory>
#include <source_location>
#include <stdexcept>
#include <string>

#include "contract/arguments.h"

namespace bench {

inline void expect(bool condition, std::source_location where = std::source_location::current()) {
  if (condition) return;
  throw std::runtime_error(std::string("a call failed or gave a wrong result, at ") +
                           where.file_name() + ':' + std::to_string(where.line()));
}

inline void must(hipError_t code, std::source_location where = std::source_location::current()) {
  expect(code == hipSuccess, where);
}

// An in-order queue, and a word on the device that starts as zero. All kernels have one thread.
class Lane {
 public:
  virtual ~Lane() = default;

  virtual void launchEmpty(int count) = 0;
  // The contract suite's kernel `step` on the word, with the terms 0 to count - 1.
  void launchSteps(int count) {
    submitSteps(count);
    expectSteps(count);
  }
  // Timed events.
  virtual void record(int count) = 0;
  virtual void wait() = 0;

  // Steps do not commute, so the word shows whether each ran once, and in order.
  bool isRight() {
    launchSteps(3);
    return word() == expected_;
  }

 protected:
  virtual void submitSteps(int count) = 0;
  virtual unsigned word() = 0;
  void expectSteps(int count) {
    for (int term = 0; term < count; ++term) expected_ = expected_ * contract::kStepFactor + term;
  }

 private:
  unsigned expected_ = 0;
};

class HipLane final : public Lane {
 public:
  explicit HipLane(bool isNullStream = false);
  ~HipLane() override;

  void launchEmpty(int count) override;
  void record(int count) override;
  void wait() override;

  // Captures and instantiates what launchSteps does; replay() then launches it.
  void captureSteps(int count);
  void replay();
  // The same steps, by the first of enough threads for the kernel to be tuned.
  void launchTunedSteps(int count);
  // Each launch moves a cursor on by one node of a list, whose nodes start with the next's address.
  void launchHops(void** cursor, int count);

  hipStream_t stream = nullptr;

 private:
  void submitSteps(int count) override;
  unsigned word() override;

  unsigned* word_ = nullptr;
  hipEvent_t event_ = nullptr;
  hipGraphExec_t graph_ = nullptr;
  int graphSteps_ = 0;
};

// The device that HIP uses, in a context of its own.
class RawDriver {
 public:
  virtual ~RawDriver() = default;
  virtual std::unique_ptr<Lane> makeLane() = 0;
  virtual void allocateAndFree(size_t bytes, int count) = 0;
};

std::unique_ptr<RawDriver> rawOpenCl(const chipNativeDevice& native);
std::unique_ptr<RawDriver> rawLevelZero();

}  // namespace bench
