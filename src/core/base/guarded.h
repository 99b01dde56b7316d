// Data that can be reached only while its mutex is held.
#pragma once

#include <mutex>

#include "core/base/immortal.h"

namespace chip::core {

// Points to the data, and holds its lock until it is destroyed or unlocked.
template <class T, class Mutex>
class Locked {
 public:
  Locked(T& data, Mutex& mutex) : lock_(mutex), data_(&data) {}

  T* operator->() const { return data_; }

  void unlock() {
    data_ = nullptr;
    lock_.unlock();
  }

 private:
  std::unique_lock<Mutex> lock_;
  T* data_;
};

template <class T, class Mutex = std::mutex>
class Guarded {
 public:
  Locked<T, Mutex> lock() { return {data_, mutex_}; }

 private:
  Mutex mutex_;
  T data_;
};

// Locks the process's only T, which is never destroyed.
template <class T, class Mutex = std::mutex>
Locked<T, Mutex> lockGlobal() {
  return immortal<Guarded<T, Mutex>>().lock();
}

}  // namespace chip::core
