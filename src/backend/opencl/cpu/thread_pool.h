// Makes room in a CPU driver's pool of threads, when kernels that wait have filled it. OpenCL has
// no means to, so each driver needs its own; see Quirks::threadPool.
#pragma once

#include <condition_variable>
#include <mutex>

#include "backend/opencl/context.h"

namespace chip::backend::opencl::cpu {

bool hasEnded(const Api& api, cl_event event);

// Runs a command, so that a driver that starts its threads on demand does so now.
void startThreads(const Context& context);

// One thread at a time. It is never destroyed, and may outlive the context.
class ThreadPool {
 public:
  explicit ThreadPool(const Context& context);

  // To be called every few milliseconds. Acts if no thread has been free since the last call.
  void keepThreadFree();
  // Lets the kernels go on that it has suspended.
  void resumeKernels();
  // Resumes them, and parks the threads that it added.
  void shrink();

 private:
  void enqueue(void (*job)(ThreadPool&), cl_event* event = nullptr);
  void findWorkerFunction();
  void addWorkers();
  void park();

  const Api api_;
  const ThreadPoolKind kind_;
  const size_t usualWorkers_;
  Owned<cl_command_queue> queue_;  // out of order
  Owned<cl_event> probe_{nullptr, nullptr};

  std::atomic<void* (*)(void*)> workerFunction_ = nullptr;
  size_t addedWorkers_ = 0;
  size_t parkedWorkers_ = 0;
  size_t callsUntilGrowth_ = 0;
  std::mutex parkingMutex_;
  std::condition_variable unparked_;
  size_t unparkings_ = 0;
};

}  // namespace chip::backend::opencl::cpu
