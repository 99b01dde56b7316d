// Kernels, their arguments, and recordings of their launches.
#pragma once

#include <mutex>

#include "backend/opencl/memory.h"
#include "backend/opencl/program.h"
#include "support/spin_lock.h"

namespace chip::backend::opencl {

class OpenClKernel final : public Kernel {
 public:
  OpenClKernel(const Context& context, Memory& memory, Owned<cl_program> program,
               KernelRequest request, uint32_t registers = 0);

  const KernelInfo& info() const override { return info_; }
  std::string binary() const override;
  uint32_t residentBlocks(const Launch& launch) override;

  bool mayWait() const { return request_.mayWait; }
  void keepUntilDestroyed(std::shared_ptr<void> object) { kept_ = std::move(object); }

  // Queues with different numbers seldom wait for each other here.
  void enqueue(cl_command_queue queue, unsigned queueNumber, const Launch& launch);

 private:
  friend class OpenClRecording;

  // A cl_kernel holds its arguments, so each serves one launch at a time.
  struct Instance {
    Owned<cl_kernel> kernel{nullptr, nullptr};
    std::vector<std::byte> arguments;  // what the driver was last given, end to end
    bool argumentsAreSet = false;
    uint64_t memoryVersion = 0;  // Memory::version() when they were set
  };
  struct alignas(64) SharedInstance : Instance {
    SpinLock mutex;
  };

  struct Range {
    explicit Range(const Launch& launch);
    cl_uint dimensions = 1;  // as few as possible: each costs the driver time
    size_t local[3];
    size_t global[3];
  };

  void create(Instance& instance) const;
  void setArguments(Instance& instance, const Launch& launch) const;
  void setArgumentsAgain(Instance& instance) const;
  void setArgument(Instance& instance, cl_uint index, const void* value) const;
  void enqueue(cl_command_queue queue, const Instance& instance, const Range& range) const;
  bool needsConcurrentDispatch() const;
  cl_int dispatch(cl_command_queue queue, cl_kernel kernel, const Range& range,
                  cl_event* event) const;

  const Context& context_;
  Memory& memory_;
  const Owned<cl_program> program_;
  const KernelRequest request_;
  std::shared_ptr<void> kept_;
  KernelInfo info_;
  mutable std::atomic<bool> wasLaunched_ = false;
  std::array<SharedInstance, 8> instances_;
};

// A cl_kernel for each launch, with its arguments set. cl_khr_command_buffer replays no faster than
// this on PoCL, and more slowly on Intel's CPU driver.
class OpenClRecording final : public Recording {
 public:
  explicit OpenClRecording(const Memory& memory) : memory_(memory) {}

  void add(Kernel& kernel, const Launch& launch) override;
  void enqueue(cl_command_queue queue);
  bool mayWait() const { return mayWait_; }

 private:
  struct Step {
    const OpenClKernel* kernel;
    OpenClKernel::Range range;
    OpenClKernel::Instance instance;
  };

  const Memory& memory_;
  // Shared with the copies that wait at a gate, which other threads enqueue.
  struct Steps {
    std::mutex mutex;
    std::vector<Step> all;
  };
  std::shared_ptr<Steps> steps_ = std::make_shared<Steps>();
  bool mayWait_ = false;
};

}  // namespace chip::backend::opencl
