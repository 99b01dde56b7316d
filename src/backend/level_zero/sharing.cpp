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

Description descriptionOf(const ExportedAllocation& exported) {
  Description description;
  if (exported.description.size() != sizeof description)
    throw Error(Failure::InvalidArgument, "the memory is of another kind of device");
  std::memcpy(&description, exported.description.data(), sizeof description);
  return description;
}

}  // namespace

Sharing::Place IpcHandles::exportRange(void* start, size_t) {
  void* allocation = residency_.allocationAt(start);
  const std::lock_guard lock(mutex_);
  if (!exports_.contains(allocation)) {
    ze_ipc_mem_handle_t handle{};
    CHIP_ZE(zeMemGetIpcHandle, context_.handle, allocation, &handle);
    const Description description{std::bit_cast<IntelHandle>(handle), getpid()};
    if (description.handle.file <= STDERR_FILENO || !factsOf(description.handle.file).inode)
      throw Error(Failure::Unsupported, "the driver's IPC handle holds no file descriptor");
    exports_[allocation] = {
        std::make_shared<Descriptor>(Descriptor::copyOf(description.handle.file)),
        {reinterpret_cast<const char*>(&description), sizeof description}};
  }
  return {exports_[allocation],
          static_cast<size_t>(static_cast<char*>(start) - static_cast<char*>(allocation))};
}

void IpcHandles::free(void* allocation) {
  std::unique_lock lock(mutex_);
  const auto exported = exports_.extract(allocation);
  lock.unlock();
  const bool canPut = context_.device.apiVersion >= kPutIpcHandleVersion && api().zeMemPutIpcHandle;
  const IntelHandle handle = exported ? descriptionOf(exported.mapped()).handle : IntelHandle{};
  // The driver keeps the memory allocated until the handle is put back.
  if (exported && canPut)
    CHIP_ZE(zeMemPutIpcHandle, context_.handle, std::bit_cast<ze_ipc_mem_handle_t>(handle));
  CHIP_ZE(zeMemFree, context_.handle, allocation);
  // Older drivers have no such call, and some leave the handle's file open.
  if (exported && !canPut &&
      factsOf(handle.file).inode == factsOf(exported.mapped().file->get()).inode)
    ::close(handle.file);
}

void* IpcHandles::open(const ExportedAllocation& exported, size_t bytes) {
  auto [handle, sender] = descriptionOf(exported);
  handle.file = exported.file->get();
  if (handle.process == sender) handle.process = getpid();
  void* allocation = nullptr;
  CHIP_ZE(zeMemOpenIpcHandle, context_.handle, context_.device.handle,
          std::bit_cast<ze_ipc_mem_handle_t>(handle), 0, &allocation);
  try {
    residency_.add(allocation, bytes);
  } catch (...) {
    close(allocation);
    throw;
  }
  const std::lock_guard lock(mutex_);
  exports_[allocation] = exported;
  return allocation;
}

void IpcHandles::close(void* allocation) {
  residency_.remove(allocation);
  const std::lock_guard lock(mutex_);
  CHIP_ZE(zeMemCloseIpcHandle, context_.handle, allocation);
  exports_.erase(allocation);
}

}  // namespace chip::backend::level_zero
