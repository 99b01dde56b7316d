// Device memory that other processes open, through the driver's IPC handles.
#pragma once

#include "backend/level_zero/residency.h"
#include "backend/sharing.h"

namespace chip::backend::level_zero {

class IpcHandles final : public Sharing {
 public:
  IpcHandles(const DeviceContext& context, Residency& residency)
      : context_(context), residency_(residency) {}

  Place exportRange(void* start, size_t bytes) override;
  void* open(const ExportedAllocation& exported, size_t bytes) override;
  void close(void* allocation) override;

  // Frees an allocation, whether or not it was exported.
  void free(void* allocation);

 private:
  const DeviceContext& context_;
  Residency& residency_;
  std::mutex mutex_;
  std::map<void*, ExportedAllocation> exports_;  // by allocation, exported or opened
};

}  // namespace chip::backend::level_zero
