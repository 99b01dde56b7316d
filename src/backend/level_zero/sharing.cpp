#include "backend/level_zero/sharing.h"

#include <unistd.h>

#include <bit>
#include <cstring>

#include "support/error.h"

namespace chip::backend::level_zero {
namespace {

// The specification leaves it to the program to get a handle to another process. Intel's holds a
// file descriptor, which must travel beside it; newer ones also name the process that has the file.
struct IntelHandle {
  int32_t file;
  uint32_t unused[3];
  int32_t process;
  char rest[ZE_MAX_IPC_HANDLE_SIZE - 20];
};
static_assert(sizeof(IntelHandle) == sizeof(ze_ipc_mem_handle_t));

struct Description {
  IntelHandle handle;
  pid_t process;
};

Description descriptionOf(const Parcel& parcel) {
  Description description;
  if (parcel.description.size() != sizeof description)
    throw Error(Failure::InvalidArgument, "the memory is of another kind of device");
  std::memcpy(&description, parcel.description.data(), sizeof description);
  return description;
}

}  // namespace

Sharing::Place IpcHandles::offer(void* start, size_t) {
  void* allocation = residency_.allocationAt(start);
  const std::lock_guard lock(mutex_);
  if (!parcels_.contains(allocation)) {
    ze_ipc_mem_handle_t handle{};
    CHIP_ZE(zeMemGetIpcHandle, site_.context, allocation, &handle);
    const Description description{std::bit_cast<IntelHandle>(handle), getpid()};
    if (description.handle.file <= STDERR_FILENO || !factsOf(description.handle.file).inode)
      throw Error(Failure::Unsupported, "the driver's IPC handle holds no file descriptor");
    parcels_[allocation] = {
        std::make_shared<Descriptor>(Descriptor::copyOf(description.handle.file)),
        {reinterpret_cast<const char*>(&description), sizeof description}};
  }
  return {parcels_[allocation],
          static_cast<size_t>(static_cast<char*>(start) - static_cast<char*>(allocation))};
}

void IpcHandles::free(void* allocation) {
  std::unique_lock lock(mutex_);
  const auto offered = parcels_.extract(allocation);
  lock.unlock();
  const bool canPut = site_.device.apiVersion >= kPutIpcHandleVersion && api().zeMemPutIpcHandle;
  const IntelHandle handle = offered ? descriptionOf(offered.mapped()).handle : IntelHandle{};
  // Until it is put back, a handle keeps its memory taken.
  if (offered && canPut)
    CHIP_ZE(zeMemPutIpcHandle, site_.context, std::bit_cast<ze_ipc_mem_handle_t>(handle));
  CHIP_ZE(zeMemFree, site_.context, allocation);
  // Older drivers have no such call, and some leave the handle's file open.
  if (offered && !canPut &&
      factsOf(handle.file).inode == factsOf(offered.mapped().file->get()).inode)
    ::close(handle.file);
}

void* IpcHandles::open(const Parcel& parcel, size_t bytes) {
  auto [handle, sender] = descriptionOf(parcel);
  handle.file = parcel.file->get();
  if (handle.process == sender) handle.process = getpid();
  void* allocation = nullptr;
  CHIP_ZE(zeMemOpenIpcHandle, site_.context, site_.device.handle,
          std::bit_cast<ze_ipc_mem_handle_t>(handle), 0, &allocation);
  try {
    residency_.add(allocation, bytes);
  } catch (...) {
    close(allocation);
    throw;
  }
  const std::lock_guard lock(mutex_);
  parcels_[allocation] = parcel;
  return allocation;
}

void IpcHandles::close(void* allocation) {
  residency_.remove(allocation);
  const std::lock_guard lock(mutex_);
  CHIP_ZE(zeMemCloseIpcHandle, site_.context, allocation);
  parcels_.erase(allocation);
}

}  // namespace chip::backend::level_zero
