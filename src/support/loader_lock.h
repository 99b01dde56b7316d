// glibc holds its loader's lock while dlopen runs a library's constructors, and dlclose its
// destructors. If one of them waits for a driver that needs the lock on another thread, neither
// ever returns.
#pragma once

#include <shared_mutex>

namespace chip {

// The scope of a call into the runtime. A thread that holds the loader's lock keeps other threads
// from building meanwhile. If one is building already, it gives up the lock instead. That is the
// last resort, as another thread could then open a library that is half constructed.
class LoaderLockGuard {
 public:
  explicit LoaderLockGuard(bool mayWait);
  ~LoaderLockGuard() {
    if (isActive_) finish();
  }
  LoaderLockGuard(const LoaderLockGuard&) = delete;
  LoaderLockGuard& operator=(const LoaderLockGuard&) = delete;

  // For a driver whose own threads load libraries. It takes effect in the current scope too.
  static void alwaysGiveUpLock();

 private:
  static void finish();

  const bool isActive_;
};

// Hold it for a build, and take it before the build's other locks: drivers' compilers load
// libraries.
std::shared_lock<std::shared_mutex> announceBuild();

}  // namespace chip
