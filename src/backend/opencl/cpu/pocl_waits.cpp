#include "backend/opencl/cpu/pocl_waits.h"

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <utility>

namespace chip::backend::opencl::cpu {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::microseconds kLongestSpin(100);

// The number of broadcasts. Conditions may share one.
struct alignas(64) Counter {
  std::atomic<uint32_t> count = 0;
};
std::array<Counter, 61> counters;

std::atomic<uint32_t>& broadcastsOf(const pthread_cond_t* condition) {
  return counters[reinterpret_cast<uintptr_t>(condition) % counters.size()].count;
}

}  // namespace

int spinOrWait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  thread_local bool hasSpunInVain = false;
  if (std::exchange(hasSpunInVain, false)) return pthread_cond_wait(condition, mutex);
  const std::atomic<uint32_t>& broadcasts = broadcastsOf(condition);
  const uint32_t earlier = broadcasts;
  pthread_mutex_unlock(mutex);
  const Clock::time_point end = Clock::now() + kLongestSpin;
  while (Clock::now() < end) {
    if (broadcasts != earlier && pthread_mutex_trylock(mutex) == 0) return 0;
    std::this_thread::yield();
  }
  hasSpunInVain = true;
  return pthread_mutex_lock(mutex);
}

int broadcastToSpinners(pthread_cond_t* condition) {
  ++broadcastsOf(condition);
  return pthread_cond_broadcast(condition);
}

}  // namespace chip::backend::opencl::cpu
