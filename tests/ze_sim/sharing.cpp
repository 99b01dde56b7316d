#include "ze_sim/sharing.h"

#include <bit>

#include "support/descriptor.h"
#include "ze_sim/devices.h"
#include "ze_sim/memory.h"

namespace ze_sim {
namespace {

// As Intel's: a file descriptor that means nothing in another process, and in recent drivers the
// process to take it from. The file is that process's arena.
struct Handle {
  int64_t file;
  uint64_t offset;
  int64_t process;
  uint64_t inode;
  uint64_t bytes;
  uint64_t unused[3];
};

bool takesHandlesBack() { return profile().apiMinorVersion >= 6; }

ze_result_t getHandle(ze_context_handle_t context, const void* start, ze_ipc_mem_handle_t* handle) {
  Allocation* allocation = allocationAt(start);
  require(allocation && allocation->pages.start == start &&
              allocation->context == &lookUp<Context>(context) &&
              allocation->origin == Allocation::Origin::Allocated &&
              allocation->type == ZE_MEMORY_TYPE_DEVICE,
          "the address is not the start of a device allocation of this context");
  if (takesHandlesBack()) ++allocation->ipcHandles;
  *handle = std::bit_cast<ze_ipc_mem_handle_t>(
      Handle{chip::Descriptor::copyOf(arenaFile()).release(),
             static_cast<uint64_t>(allocation->pages.start - arenaStart()),
             profile().apiMinorVersion >= 13 ? getpid() : 0, chip::factsOf(arenaFile()).inode,
             allocation->pages.bytes});
  return ZE_RESULT_SUCCESS;
}

ze_result_t putHandle(ze_context_handle_t, ze_ipc_mem_handle_t opaque) {
  const auto handle = std::bit_cast<Handle>(opaque);
  Allocation* allocation = allocationAt(arenaStart() + handle.offset);
  require(allocation && allocation->ipcHandles-- > 0, "the handle is not out");
  close(static_cast<int>(handle.file));
  return ZE_RESULT_SUCCESS;
}

ze_result_t openHandle(ze_context_handle_t context, ze_device_handle_t device,
                       ze_ipc_mem_handle_t opaque, ze_ipc_memory_flags_t, void** address) {
  const auto handle = std::bit_cast<Handle>(opaque);
  require(handle.process == 0 || handle.process == getpid(),
          "this process may not take files from another");
  const int file = static_cast<int>(handle.file);
  require(chip::factsOf(file).inode == handle.inode, "the handle's file did not come with it");
  std::byte* start = place(handle.bytes, kPageBytes);
  require(start, "the arena is full");
  overlay(addAllocation(lookUp<Context>(context), Allocation::Origin::Opened, ZE_MEMORY_TYPE_DEVICE,
                        deviceIndex(device), start, handle.bytes)
              .pages,
          file, handle.offset);
  *address = start;
  return ZE_RESULT_SUCCESS;
}

ze_result_t closeHandle(ze_context_handle_t context, const void* start) {
  const Range pages = removeAllocation(context, start, Allocation::Origin::Opened);
  removeOverlay(pages);
  vacate(pages.start);
  return ZE_RESULT_SUCCESS;
}

}  // namespace

void addIpcEntries(ze_mem_dditable_t* table) {
  ZE_SIM_ENTRY(Mem, GetIpcHandle, kShared, getHandle);
  ZE_SIM_ENTRY(Mem, OpenIpcHandle, kShared, openHandle);
  ZE_SIM_ENTRY(Mem, CloseIpcHandle, kReleases, closeHandle);
  if (!takesHandlesBack()) return;
  slotAfter<ze_context_handle_t, ze_ipc_mem_handle_t>(table->pfnFreeExt, 1) =
      ZE_SIM_CHECKED("zeMemPutIpcHandle", kReleases, putHandle);
}

}  // namespace ze_sim
