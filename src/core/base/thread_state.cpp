#include "core/base/thread_state.h"

#include <pthread.h>

namespace chip::core {
namespace {

std::atomic<CallDepth*> firstDepth = nullptr;

CallDepth& takeDepth() {
  for (CallDepth* depth = firstDepth; depth; depth = depth->next) {
    if (!depth->isTaken && !depth->isTaken.exchange(true)) return *depth;
  }
  auto* depth = new CallDepth;
  while (!firstDepth.compare_exchange_weak(depth->next, depth)) {
  }
  return *depth;
}

pthread_key_t makeKey() {
  pthread_key_t key;
  pthread_key_create(&key, [](void* state) {
    currentThreadState = nullptr;
    const std::unique_ptr<ThreadState> ended(static_cast<ThreadState*>(state));
    ended->depth.isTaken = false;
  });
  return key;
}

}  // namespace

const CallDepth* CallDepth::first() { return firstDepth; }

constinit thread_local ThreadState* currentThreadState = nullptr;

ThreadState& makeThreadState() {
  static const pthread_key_t key = makeKey();
  static std::atomic<uint64_t> threadsSeen = 0;
  currentThreadState = new ThreadState{.number = ++threadsSeen, .depth = takeDepth()};
  pthread_setspecific(key, currentThreadState);
  return *currentThreadState;
}

}  // namespace chip::core
