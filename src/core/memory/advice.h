// What hipMemAdvise and hipMemPrefetchAsync said about the pages of one managed allocation.
// Drivers move pages on their own, so the hints are only remembered.
#pragma once

#include <hip/hip_runtime_api.h>

#include <map>
#include <mutex>
#include <set>

namespace chip::core {

// Thread-safe. Offsets are from the allocation's start.
class Advice {
 public:
  struct Hints {
    bool readMostly = false;
    bool coarseGrained = false;
    int preferredLocation = hipInvalidDeviceId;
    int lastPrefetch = hipInvalidDeviceId;
    std::set<int> accessedBy;
  };

  void advise(size_t offset, size_t bytes, hipMemoryAdvise advice, int device);
  void notePrefetch(size_t offset, size_t bytes, int device);
  // What holds for every page of the range.
  Hints common(size_t offset, size_t bytes);

 private:
  template <class Visit>
  void visit(size_t offset, size_t bytes, Visit visitRun);

  std::mutex mutex_;
  std::map<size_t, Hints> runs_{{0, {}}};  // each lasts until the next
};

}  // namespace chip::core
