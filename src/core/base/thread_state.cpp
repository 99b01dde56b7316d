#include "core/base/thread_state.h"

#include <pthread.h>
#include <atomic>

namespace chip::core {
namespace {

pthread_key_t makeKey() {
  pthread_key_t key;
  pthread_key_create(&key, [](void* state) {
    currentThreadState = nullptr;
    delete static_cast<ThreadState*>(state);
  });
  return key;
}

}  // namespace

constinit thread_local ThreadState* currentThreadState = nullptr;

ThreadState& makeThreadState() {
  static const pthread_key_t key = makeKey();
  static std::atomic<uint64_t> threadsSeen = 0;
  currentThreadState = new ThreadState{.number = ++threadsSeen};
  pthread_setspecific(key, currentThreadState);
  return *currentThreadState;
}

}  // namespace chip::core
