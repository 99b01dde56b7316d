// A CPU driver runs every command on one pool of threads, which kernels that wait can fill. While
// such a kernel is under way, a thread watches that the other queues still get their turn. After
// a fault, it ends the kernels that do not end by themselves.
#pragma once

#include <atomic>

#include "backend/opencl/cpu/thread_pool.h"

namespace chip::backend::opencl::cpu {

// One queue's count of its work. One thread at a time submits.
class QueueProgress {
 public:
  QueueProgress(const Context& context, const std::atomic<cl_command_queue>& queue);
  ~QueueProgress();

  void noteSubmission() {
    submitted_.store(submitted_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }
  void noteKernelThatMayWait();

  // What submitted() gave before a wait is done after it.
  uint64_t submitted() const { return submitted_; }
  void noteDone(uint64_t count) { done_.store(count, std::memory_order_relaxed); }

 private:
  friend class ProgressWatch;

  const Context& context_;
  const std::atomic<cl_command_queue>& queue_;
  std::atomic<uint64_t> submitted_ = 0;
  std::atomic<uint64_t> done_ = 0;
  std::atomic<uint64_t> watchedUntil_ = 0;
  // The watch's own marker in the queue, and the count that it stands for.
  Owned<cl_event> marker_{nullptr, nullptr};
  uint64_t marked_ = 0;
};

// Call it before the first launch of a kernel that may wait, while the pool has a free thread.
void prepareToWatch(const Context& context);
void watchAllQueues();

// In a driver's wait, this thread might take a block of another queue's kernel that waits for it.
// So these poll instead, for as long as such a kernel is under way and the work is not done. If
// they return true, it is done, and the driver's wait must be left out: even then it might take a
// block.
bool pollWhileOthersMayWait(const Context& context, cl_event event);
bool pollWhileOthersMayWait(const Context& context, cl_command_queue queue);

}  // namespace chip::backend::opencl::cpu
