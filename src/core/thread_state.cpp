#include "core/thread_state.h"

#include <pthread.h>

#include "core/device.h"

namespace chip::core {
namespace {

// A plain pointer stays usable in the program's own thread-local and static destructors.
thread_local ThreadState* current = nullptr;

pthread_key_t makeKey() {
  pthread_key_t key;
  pthread_key_create(&key, [](void* state) {
    current = nullptr;
    delete static_cast<ThreadState*>(state);
  });
  return key;
}

ThreadState& makeState() {
  static const pthread_key_t key = makeKey();
  static std::atomic<uint64_t> threadsSeen = 0;
  current = new ThreadState{.number = ++threadsSeen};
  pthread_setspecific(key, current);
  return *current;
}

}  // namespace

ThreadState::~ThreadState() {
  for (std::shared_ptr<Stream>& stream : streams) {
    if (!stream) continue;
    StreamSet& owner = stream->device().streams();
    owner.takeBack(std::move(stream));
  }
}

ThreadState& thisThread() { return current ? *current : makeState(); }

}  // namespace chip::core
