#include "core/streams/host_worker.h"

#include <thread>

#include "core/device.h"
#include "core/lifetime.h"
#include "core/memory/mirror.h"

namespace chip::core {
namespace {

void run(HostWorker::Task& task) {
  Device& device = *task.before.device;
  ThreadState& thread = thisThread();
  thread.device = device.ordinal();
  thread.servedStream = task.stream;
  thread.servedTicket = task.ticket;
  try {
    task.before.wait();
    device.services().printMessages();
    Mirror::reconcileAll();
    task.work();
    task.work = nullptr;  // what it holds ends before the stream goes on
    Mirror::reconcileAll();
    task.gate->open();
  } catch (...) {
    // No call can return this error, so the next synchronisation must.
    device.setFault(reportException("a stream's work on the host"));
  }
  thread.servedStream = nullptr;
}

}  // namespace

void HostWorker::add(Task task) {
  const std::lock_guard lock(mutex_);
  if (!isServing_) std::thread(&HostWorker::serve, shared_from_this()).detach();
  isServing_ = true;
  tasks_.push_back(std::move(task));
  changed_.notify_one();
}

void HostWorker::dismiss() {
  const std::lock_guard lock(mutex_);
  isDismissed_ = true;
  changed_.notify_one();
}

bool HostWorker::awaitTask() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::seconds(1), [&] { return isDismissed_ || !tasks_.empty(); });
  return isServing_ = !tasks_.empty();
}

void HostWorker::serve() {
  while (awaitTask()) {
    const CallScope scope(thisThread(), CallScope::Caller::Worker);
    if (!scope.admitted()) return;
    std::unique_lock lock(mutex_);
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    run(task);
  }
}

}  // namespace chip::core
