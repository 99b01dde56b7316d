#include "backend/opencl/cpu/thread_pool.h"

#include <dlfcn.h>
#include <pthread.h>
#include <unwind.h>

#include <thread>
#include <utility>

#include "backend/opencl/cpu/progress_watch.h"
#include "support/process_state.h"

namespace chip::backend::opencl::cpu {
namespace {

// oneTBB's resumable tasks, by the names of its stable ABI. A worker whose task is suspended takes
// another on a new stack.
class TbbTasks {
 public:
  static TbbTasks& get() {
    static auto* const tasks = new TbbTasks;
    return *tasks;
  }

  void suspendThisTask() {
    const auto keep = [](void*, void* point) {
      std::unique_lock lock(get().mutex_);
      get().suspended_.push_back(point);
      lock.unlock();
      watchAllQueues();  // the signal may have arrived after the watch went to sleep
    };
    if (suspend_ && resume_) suspend_(keep, nullptr);
  }

  // Each holds a stack.
  bool isFull() {
    constexpr size_t kMostSuspended = 1024;
    const std::lock_guard lock(mutex_);
    return suspended_.size() >= kMostSuspended;
  }

  void resumeAll() {
    std::unique_lock lock(mutex_);
    const std::vector<void*> points = std::exchange(suspended_, {});
    lock.unlock();
    for (void* point : points) resume_(point);
  }

 private:
  template <class Function>
  static Function* find(const char* name) {
    void* library = dlopen("libtbb.so.12", RTLD_LAZY | RTLD_NOLOAD);
    return reinterpret_cast<Function*>(library ? dlsym(library, name) : nullptr);
  }

  using Suspend = void(void (*)(void*, void*), void*);
  using Resume = void(void*);
  Suspend* const suspend_ =
      find<Suspend>("_ZN3tbb6detail2r17suspendEPFvPvPNS1_18suspend_point_typeEES2_");
  Resume* const resume_ = find<Resume>("_ZN3tbb6detail2r16resumeEPNS1_18suspend_point_typeE");
  std::mutex mutex_;
  std::vector<void*> suspended_;
};

// PoCL's record of a worker starts with its thread. The worker fills in the rest itself.
struct alignas(256) PoclWorker {
  pthread_t thread;
};

Owned<cl_command_queue> makeUnorderedQueue(const Context& context) {
  const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                            CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const Api& api = context.api();
  cl_int status = CL_SUCCESS;
  Owned<cl_command_queue> queue(api.clCreateCommandQueueWithProperties(
                                    context.get(), context.device().id, properties, &status),
                                api.clReleaseCommandQueue);
  check(status, "clCreateCommandQueueWithProperties");
  return queue;
}

// Adding workers depends on how PoCL's start, which is known only of this version.
ThreadPoolKind kindOf(const Description& device) {
  const ThreadPoolKind kind = device.quirks.threadPool;
  return kind != ThreadPoolKind::Pocl || device.info.driverVersion.starts_with("7.")
             ? kind
             : ThreadPoolKind::Unknown;
}

}  // namespace

bool hasEnded(const Api& api, cl_event event) {
  return queryValue<cl_int>(api.clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) <=
         CL_COMPLETE;
}

void startThreads(const Context& context) {
  if (context.device().quirks.threadPool != ThreadPoolKind::Tbb) return;
  const Owned<cl_command_queue> queue = context.makeQueue(Priority::Normal, false);
  context.api().clEnqueueNativeKernel(
      queue.get(), [](void*) {}, nullptr, 0, 0, nullptr, nullptr, 0, nullptr, nullptr);
  context.api().clFinish(queue.get());
}

ThreadPool::ThreadPool(const Context& context)
    : api_(context.api()),
      kind_(kindOf(context.device())),
      usualWorkers_(context.device().info.multiprocessors),
      queue_(makeUnorderedQueue(context)) {
  api_.clRetainContext(context.get());
  if (kind_ == ThreadPoolKind::Tbb) TbbTasks::get();
  if (kind_ == ThreadPoolKind::Pocl) enqueue([](ThreadPool& pool) { pool.findWorkerFunction(); });
}

void ThreadPool::enqueue(void (*job)(ThreadPool&), cl_event* event) {
  struct Call {
    void (*job)(ThreadPool&);
    ThreadPool* pool;
  } call{job, this};
  const auto run = [](void* copy) {
    const Call& made = *static_cast<Call*>(copy);
    made.job(*made.pool);
  };
  check(api_.clEnqueueNativeKernel(queue_.get(), run, &call, sizeof call, 0, nullptr, nullptr, 0,
                                   nullptr, event),
        "clEnqueueNativeKernel");
}

void ThreadPool::keepThreadFree() {
  if (!probe_ || hasEnded(api_, probe_.get())) {
    resumeKernels();
    cl_event event = nullptr;
    enqueue([](ThreadPool&) {}, &event);
    probe_ = {event, api_.clReleaseEvent};
  } else if (kind_ == ThreadPoolKind::Tbb) {
    // Workers prefer resumed tasks to new ones, so blocks stay suspended until the probe has run.
    if (TbbTasks::get().isFull()) resumeKernels();
    interruptKernels([] { TbbTasks::get().suspendThisTask(); });
  } else if (workerFunction_ && callsUntilGrowth_-- == 0) {
    addWorkers();
    // New workers first join a kernel that has blocks left, which may be merely long.
    callsUntilGrowth_ = (addedWorkers_ - parkedWorkers_) / (usualWorkers_ + 1);
  }
}

void ThreadPool::resumeKernels() {
  if (kind_ == ThreadPoolKind::Tbb) TbbTasks::get().resumeAll();
}

void ThreadPool::shrink() {
  resumeKernels();
  probe_.reset();
  callsUntilGrowth_ = 0;
  for (; parkedWorkers_ < addedWorkers_; ++parkedWorkers_)
    enqueue([](ThreadPool& pool) { pool.park(); });
}

// On a worker, it is the outermost function of the driver's pthread device.
void ThreadPool::findWorkerFunction() {
  const auto visit = [](_Unwind_Context* frame, void* found) {
    Dl_info place;
    if (dladdr(reinterpret_cast<void*>(_Unwind_GetIP(frame)), &place) &&
        std::string_view(place.dli_fname).ends_with("libpocl-devices-pthread.so"))
      *static_cast<uintptr_t*>(found) = _Unwind_GetRegionStart(frame);
    return _URC_NO_REASON;
  };
  uintptr_t start = 0;
  _Unwind_Backtrace(visit, &start);
  workerFunction_ = reinterpret_cast<void* (*)(void*)>(start);
}

// Workers start by meeting at a barrier for one more than their usual number.
void ThreadPool::addWorkers() {
  constexpr size_t kMostWorkers = 1024;
  const size_t batch = usualWorkers_ + 1;
  if (parkedWorkers_ > 0) {
    parkedWorkers_ -= batch;
    const std::lock_guard lock(parkingMutex_);
    unparkings_ += batch;
    return unparked_.notify_all();
  }
  if (addedWorkers_ >= kMostWorkers) return;
  startDriver([&] {
    for (size_t i = 0; i < batch; ++i) {
      std::thread([work = workerFunction_.load()] {
        PoclWorker worker{pthread_self()};
        work(&worker);
      }).detach();
    }
  });
  addedWorkers_ += batch;
}

void ThreadPool::park() {
  std::unique_lock lock(parkingMutex_);
  unparked_.wait(lock, [&] { return unparkings_ > 0; });
  --unparkings_;
}

}  // namespace chip::backend::opencl::cpu
