#include "backend/level_zero/device.h"

#include <atomic>

#include "backend/level_zero/adoption.h"
#include "backend/level_zero/host_pages.h"
#include "backend/level_zero/queue.h"
#include "backend/level_zero/replay.h"
#include "backend/level_zero/sharing.h"
#include "backend/level_zero/virtual_memory.h"
#include "backend/paging.h"
#include "backend/pinned_pages.h"
#include "support/error.h"
#include "support/fatal_signals.h"
#include "support/text.h"

namespace chip::backend::level_zero {
namespace {

constexpr size_t kAlignment = 256;

class ZeDevice final : public Device, Interop {
 public:
  ZeDevice(const DeviceDescription& description, Context context)
      : contextHandle_(std::move(context)),
        context_{contextHandle_.get(), description},
        events_(context_) {}

  const DeviceInfo& info() const override { return context_.device.info; }

  void* allocate(MemoryKind kind, size_t bytes) override {
    if (bytes > PTRDIFF_MAX) refuseSize(bytes);
    // A driver makes resident the allocation that an argument points into, so a one-past-the-end
    // pointer must not be the start of the next allocation. Device memory is always resident.
    if (kind != MemoryKind::Device || bytes == 0) ++bytes;
    const bool overLimit = bytes > context_.device.plainAllocationBytes;
    const bool canRelax = info().maxAllocationBytes > context_.device.plainAllocationBytes;
    if ((overLimit && !canRelax) ||
        (kind == MemoryKind::Device && bytes > info().maxAllocationBytes)) {
      refuseSize(bytes);
    }
    const ze_relaxed_allocation_limits_exp_desc_t relaxed{
        ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC, nullptr,
        ZE_RELAXED_ALLOCATION_LIMITS_EXP_FLAG_MAX_SIZE};
    void* allocation = allocatePaged(info(), kind, bytes, [&] {
      return allocateWith(kind, bytes, overLimit ? &relaxed : nullptr);
    });
    try {
      residency_.add(allocation, bytes, kind);
    } catch (...) {
      free(allocation);
      throw;
    }
    return allocation;
  }

  void free(void* allocation) override {
    stopPaging(allocation);
    residency_.remove(allocation);
    sharing_.free(allocation);
  }

  size_t freeBytes() override {
    if (!context_.device.tellsFreeMemory) return SIZE_MAX;
    UsableMemoryProperties usable;
    ze_device_properties_t properties{ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES, &usable};
    CHIP_ZE(zeDeviceGetProperties, context_.device.handle, &properties);
    return usable.bytes;
  }

  std::shared_ptr<void> pinHostMemory(void* start, size_t bytes) override {
    return context_.device.mapsHostPages ? pinned_.pin(start, bytes) : nullptr;
  }

  bool reaches(const Device& owner, MemoryKind kind) const override {
    const auto* peer = dynamic_cast<const ZeDevice*>(&owner);
    if (!peer || peer->contextHandle_ != contextHandle_) return false;
    if (kind == MemoryKind::Host) return true;
    return (kind == MemoryKind::Device || context_.device.sharesAcrossDevices) &&
           peer->residency_.admit(context_.device.handle);
  }

  Sharing* sharing() override { return info().sharesMemory ? &sharing_ : nullptr; }

  VirtualMemory* virtualMemory() override {
    std::call_once(askedForVirtualMemory_,
                   [&] { virtualMemory_ = makeVirtualMemory(context_, residency_); });
    return virtualMemory_.get();
  }

  Interop& interop() override { return *this; }

  std::unique_ptr<Queue> makeQueue(Priority priority) override {
    return level_zero::makeQueue(context_, events_, lists_, {priority, queuesMade_++});
  }

  std::unique_ptr<Recording> startRecording() override { return std::make_unique<ZeRecording>(); }

  std::unique_ptr<Kernel> build(std::string_view image, const KernelRequest& request) override {
    return std::make_unique<ZeKernel>(context_, ZE_MODULE_FORMAT_IL_SPIRV, image, request);
  }

  std::unique_ptr<Kernel> load(std::string_view binary, const KernelRequest& request) override {
    return std::make_unique<ZeKernel>(context_, ZE_MODULE_FORMAT_NATIVE, binary, request);
  }

 private:
  NativeHandles handles() const override {
    return {context_.device.driver, context_.device.handle, context_.handle};
  }

  std::unique_ptr<Queue> adoptQueue(void* queue) override {
    const auto list = static_cast<ze_command_list_handle_t>(queue);
    requireUsableList(context_, list);
    return level_zero::makeQueue(context_, events_, lists_, {Priority::Normal, 0, list});
  }

  std::shared_ptr<Marker> adoptEvent(void* event) override {
    return std::make_shared<Event>(events_, static_cast<ze_event_handle_t>(event));
  }

  void adoptMemory(MemoryKind kind, void* start, size_t bytes) override {
    requireMemoryOfKind(context_, kind, start, bytes);
    residency_.add(start, bytes, kind);
    adoptPaged(info(), kind, start, bytes);
  }

  void forgetMemory(void* start) override {
    stopPaging(start);
    residency_.remove(start);
  }

  [[noreturn]] void refuseSize(size_t bytes) const {
    throw Error(Failure::OutOfMemory, concat(info().name, " cannot allocate ", bytes, " bytes"));
  }

  void* allocateWith(MemoryKind kind, size_t bytes, const void* extension) const {
    const ze_device_mem_alloc_desc_t onDevice{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC, extension};
    const ze_host_mem_alloc_desc_t onHost{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC,
                                          kind == MemoryKind::Host ? extension : nullptr};
    const auto checkSize = [&](ze_result_t result, const char* call) {
      if (result == ZE_RESULT_ERROR_UNSUPPORTED_SIZE) refuseSize(bytes);
      check(result, call);
    };
    void* allocation = nullptr;
    switch (kind) {
      case MemoryKind::Device:
        checkSize(api().zeMemAllocDevice(context_.handle, &onDevice, bytes, kAlignment,
                                         context_.device.handle, &allocation),
                  "zeMemAllocDevice");
        break;
      case MemoryKind::Host:
        checkSize(api().zeMemAllocHost(context_.handle, &onHost, bytes, kAlignment, &allocation),
                  "zeMemAllocHost");
        break;
      case MemoryKind::Shared:
        checkSize(api().zeMemAllocShared(context_.handle, &onDevice, &onHost, bytes, kAlignment,
                                         context_.device.handle, &allocation),
                  "zeMemAllocShared");
        break;
    }
    return allocation;
  }

  Context contextHandle_;
  DeviceContext context_;
  mutable Residency residency_{context_};
  IpcHandles sharing_{context_, residency_};
  std::once_flag askedForVirtualMemory_;
  std::unique_ptr<VirtualMemory> virtualMemory_;
  PinnedPages pinned_{std::bind_front(mapHostPages, std::cref(context_))};
  EventPool events_;
  ListPool lists_{context_};
  std::atomic<uint32_t> queuesMade_ = 0;
};

}  // namespace

Context SharedContext::open() {
  const std::lock_guard lock(mutex_);
  if (Context context = context_.lock()) return context;
  const ze_context_desc_t descriptor{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
  ze_context_handle_t handle = nullptr;
  CHIP_ZE(zeContextCreate, driver_, &descriptor, &handle);
  Context context(handle, Destroy<&Functions::zeContextDestroy>());
  context_ = context;
  return context;
}

std::unique_ptr<Device> openDevice(const DeviceDescription& description, Context context) {
  return std::make_unique<ZeDevice>(description, std::move(context));
}

std::unique_ptr<Device> adoptDevice(const DeviceDescription& description,
                                    const NativeHandles& handles) {
  if (handles.device != description.handle) return nullptr;
  const auto context = static_cast<ze_context_handle_t>(handles.context);
  return openDevice(description, Context(context, [](ze_context_handle_t) {}));
}

}  // namespace chip::backend::level_zero
