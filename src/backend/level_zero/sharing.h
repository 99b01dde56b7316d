// Device memory that other processes open, through the driver's IPC handles.
#pragma once

#include "backend/level_zero/residency.h"
#include "backend/sharing.h"

namespace chip::backend::level_zero {

class IpcHandles final : public Sharing {
 public:
  IpcHandles(const Site& site, Residency& residency) : site_(site), residency_(residency) {}

  Place offer(void* start, size_t bytes) override;
  void* open(const Parcel& parcel, size_t bytes) override;
  void close(void* allocation) override;

  // Frees an allocation, whether or not it was offered.
  void free(void* allocation);

 private:
  const Site& site_;
  Residency& residency_;
  std::mutex mutex_;
  std::map<void*, Parcel> parcels_;  // by allocation, offered or opened
};

}  // namespace chip::backend::level_zero
