#include "core/streams/host_worker.h"

#include <thread>

#include "core/devices/device.h"
#include "core/devices/failures.h"
#include "core/devices/lifetime.h"
#include "core/devices/upcalls.h"
#include "support/fatal_signals.h"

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
    resumePaging();
    upcall::collectKernelOutput(device);
    upcall::reconcileHostMemory();
    task.work();
    task.work = nullptr;  // destroys its captures before the stream resumes
    upcall::reconcileHostMemory();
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
  unfinished_.push_back(task.ticket);
  tasks_.push_back(std::move(task));
  changed_.notify_one();
}

void HostWorker::waitFor(Ticket ticket) {
  std::unique_lock lock(mutex_);
  progressed_.wait(
      lock, [&] { return hasStopped_ || unfinished_.empty() || unfinished_.front() > ticket; });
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
  thisThread().currentCall = "a stream's work";
  while (awaitTask()) {
    const CallScope scope(thisThread(), CallScope::Caller::Worker);
    std::unique_lock lock(mutex_);
    hasStopped_ = !scope.admitted();
    if (hasStopped_) return progressed_.notify_all();
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    run(task);
    lock.lock();
    unfinished_.pop_front();
    lock.unlock();
    progressed_.notify_all();
  }
}

}  // namespace chip::core
