#include "core/kernels/background.h"

#include <dlfcn.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "core/base/immortal.h"
#include "core/devices/lifetime.h"
#include "support/cores.h"
#include "support/log.h"

namespace chip::core {
namespace {

struct Pool {
  std::mutex mutex;
  std::condition_variable threadEnded;
  std::deque<std::function<void(const std::stop_token&)>> jobs;
  size_t threads = 0;
  std::stop_source stop;
};

// A driver may hold a build back for a kernel that never ends.
constexpr std::chrono::seconds kLongestWaitAtExit(20);

thread_local bool isBackgroundThread = false;

void work(Pool& pool) {
  isBackgroundThread = true;
  // Waits for any library's constructor that has started this, and so holds the loader's lock.
  dlclose(dlopen(nullptr, RTLD_LAZY));
  std::unique_lock lock(pool.mutex);
  while (!pool.jobs.empty() && !pool.stop.stop_requested()) {
    auto job = std::move(pool.jobs.front());
    pool.jobs.pop_front();
    lock.unlock();
    {
      const CallScope scope(thisThread());
      std::exchange(job, nullptr)(pool.stop.get_token());
    }
    lock.lock();
  }
  --pool.threads;
  pool.threadEnded.notify_all();
}

// How many jobs run at once: one for each core but the program's own.
size_t backgroundThreads() {
  constexpr size_t kMostThreads = 16;
  static const size_t count = std::clamp<size_t>(usableCores() - 1, 1, kMostThreads);
  return count;
}

}  // namespace

void runInBackground(std::function<void(const std::stop_token&)> job) {
  auto& pool = immortal<Pool>();
  const std::lock_guard lock(pool.mutex);
  if (pool.stop.stop_requested()) return;
  pool.jobs.push_back(std::move(job));
  if (pool.threads == backgroundThreads()) return;
  try {
    std::thread(work, std::ref(pool)).detach();
    ++pool.threads;
  } catch (const std::system_error& error) {
    log(LogLevel::Info, "cannot build in the background: ", error.what());
  }
}

size_t runningBackgroundJobs() {
  auto& pool = immortal<Pool>();
  const std::lock_guard lock(pool.mutex);
  return pool.threads;
}

void stopBackgroundWork() {
  auto& pool = immortal<Pool>();
  pool.stop.request_stop();
  std::unique_lock lock(pool.mutex);
  // A driver's compiler may itself call exit().
  pool.threadEnded.wait_for(lock, kLongestWaitAtExit,
                            [&] { return pool.threads == (isBackgroundThread ? 1 : 0); });
}

}  // namespace chip::core
