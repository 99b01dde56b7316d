#include "core/devices/upcalls.h"

#include <thread>

#include "core/checker/memory_checker.h"
#include "core/kernels/amd_identity.h"
#include "core/kernels/background.h"
#include "core/kernels/services.h"
#include "core/kernels/tuning/tuner.h"
#include "core/memory/host_copies.h"
#include "core/memory/pool.h"
#include "core/streams/stream_set.h"
#include "core/streams/traced_work.h"

namespace chip::core::upcall {

void collectKernelOutput(Device& device) {
  if (diagnostics().checksMemory) reportBadAccess(device);
  servicesOf(device).printMessages();
}

bool hasAmdCode() { return core::hasAmdCode(); }

void reconcileHostMemory() { reconcileHostCopies(); }

void trimPools(Device& device) { MemoryPool::trimAll(device); }

void stopBackgroundBuilds() { stopBackgroundWork(); }

bool mayHaveWork(Device& device) { return streamsOf(device).hasBusyStreams(); }

bool drainBy(Device& device, std::chrono::steady_clock::time_point deadline) {
  bool finished = true;
  for (const SyncPoint& tail : streamsOf(device).tails()) {
    while (!tail.reached() && std::chrono::steady_clock::now() < deadline)
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    finished &= tail.reached();
  }
  collectKernelOutput(device);
  collectTracedWork();
  Tuner::concludeAll(device);
  return finished;
}

}  // namespace chip::core::upcall
