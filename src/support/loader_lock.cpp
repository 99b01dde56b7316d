#include "support/loader_lock.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

namespace chip {
namespace {

std::shared_mutex theBuilds;
std::atomic<bool> theLockIsAlwaysGivenUp = false;

thread_local bool isGuarded = false;
thread_local bool excludesBuilds = false;
// How many times over this thread held the lock that it has given up.
thread_local unsigned theDepthGivenUp = 0;

bool isHeldByThisThread(const pthread_mutex_t* mutex) {
  const int owner = __atomic_load_n(&mutex->__data.__owner, __ATOMIC_RELAXED);
  return owner && owner == syscall(SYS_gettid);
}

// The recursive mutexes that this thread holds among the loader's variables.
__attribute__((no_sanitize("thread"))) std::vector<pthread_mutex_t*> heldMutexes(char* start,
                                                                                 size_t bytes) {
  std::vector<pthread_mutex_t*> held;
  for (size_t at = 0; at + sizeof(pthread_mutex_t) <= bytes; at += alignof(pthread_mutex_t)) {
    auto* mutex = reinterpret_cast<pthread_mutex_t*>(start + at);
    if (mutex->__data.__kind == PTHREAD_MUTEX_RECURSIVE && isHeldByThisThread(mutex))
      held.push_back(mutex);
  }
  return held;
}

// The lock has no symbol, and its offset varies. It lies just before the one that dl_iterate_phdr
// takes.
pthread_mutex_t* findLoaderLock() {
  struct Search {
    char* variables;
    ElfW(Sym) * symbol = nullptr;
    std::vector<pthread_mutex_t*> held{};
  } search{static_cast<char*>(dlvsym(RTLD_DEFAULT, "_rtld_global", "GLIBC_PRIVATE"))};
  Dl_info library;
  if (!search.variables ||
      !dladdr1(search.variables, &library, reinterpret_cast<void**>(&search.symbol),
               RTLD_DL_SYMENT) ||
      !search.symbol)
    return nullptr;
  dl_iterate_phdr(
      [](dl_phdr_info*, size_t, void* data) {
        Search& search = *static_cast<Search*>(data);
        search.held = heldMutexes(search.variables, search.symbol->st_size);
        return 1;
      },
      &search);
  std::erase_if(search.held, isHeldByThisThread);
  if (search.held.size() != 1) return nullptr;
  pthread_mutex_t* lock = search.held[0] - 1;
  return lock->__data.__kind == PTHREAD_MUTEX_RECURSIVE ? lock : nullptr;
}

pthread_mutex_t* const theLock = findLoaderLock();

void giveUpLock() {
  for (; isHeldByThisThread(theLock); ++theDepthGivenUp) pthread_mutex_unlock(theLock);
}

}  // namespace

LoaderLockGuard::LoaderLockGuard(bool mayWait)
    : isActive_(mayWait && theLock && isHeldByThisThread(theLock)) {
  if (!isActive_) return;
  isGuarded = true;
  excludesBuilds = !theLockIsAlwaysGivenUp && theBuilds.try_lock();
  if (!excludesBuilds) giveUpLock();
}

void LoaderLockGuard::finish() {
  isGuarded = false;
  if (std::exchange(excludesBuilds, false)) theBuilds.unlock();
  for (; theDepthGivenUp; --theDepthGivenUp) pthread_mutex_lock(theLock);
}

void LoaderLockGuard::alwaysGiveUpLock() {
  theLockIsAlwaysGivenUp = true;
  if (isGuarded) giveUpLock();
}

std::shared_lock<std::shared_mutex> announceBuild() {
  if (excludesBuilds) return {};
  return std::shared_lock(theBuilds);
}

}  // namespace chip
