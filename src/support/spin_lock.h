// A lock for hot paths that are rarely contended. It takes one atomic operation, where a mutex
// takes two.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace chip {

class SpinLock {
 public:
  void lock() {
    if (!tryToLock()) [[unlikely]]
      contend();
  }
  void unlock() { isTaken_.store(false, std::memory_order_release); }

 private:
  bool tryToLock() { return !isTaken_.exchange(true, std::memory_order_acquire); }

  // The holder may be blocked in a driver, so a long wait sleeps.
  __attribute__((noinline)) void contend() {
    constexpr int kYields = 256;
    for (int yields = 0; isTaken_.load(std::memory_order_relaxed) || !tryToLock();) {
      if (yields == kYields) {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
      } else {
        ++yields;
        std::this_thread::yield();
      }
    }
  }

  std::atomic<bool> isTaken_ = false;
};

}  // namespace chip
