#include "backend/level_zero/device.h"

#include <algorithm>
#include <atomic>

#include "backend/level_zero/kernel.h"
#include "backend/level_zero/queue.h"
#include "support/error.h"
#include "support/text.h"

namespace chip::backend::level_zero {
namespace {

constexpr size_t kAlignment = 256;

// The device itself, and then the peers that can use its device memory. Asking can be slow, so it
// is not part of discovery.
std::vector<ze_device_handle_t> usersOfMemory(const DeviceDescription& owner) {
  std::vector users{owner.handle};
  for (ze_device_handle_t other : owner.family) {
    ze_bool_t canAccess = false;
    if (other != owner.handle &&
        api().zeDeviceCanAccessPeer(other, owner.handle, &canAccess) == ZE_RESULT_SUCCESS &&
        canAccess) {
      users.push_back(other);
    }
  }
  return users;
}

class ZeDevice final : public Device {
 public:
  ZeDevice(const DeviceDescription& description, Context context)
      : context_(std::move(context)), site_{context_.get(), description}, events_(site_) {}

  const DeviceInfo& info() const override { return site_.device.info; }

  void* allocate(MemoryKind kind, size_t bytes) override {
    const bool overLimit = bytes > site_.device.plainAllocationBytes;
    const bool canRelax = info().maxAllocationBytes > site_.device.plainAllocationBytes;
    if ((overLimit && !canRelax) ||
        (kind == MemoryKind::Device && bytes > info().maxAllocationBytes)) {
      refuseSize(bytes);
    }
    const ze_relaxed_allocation_limits_exp_desc_t relaxed{
        ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC, nullptr,
        ZE_RELAXED_ALLOCATION_LIMITS_EXP_FLAG_MAX_SIZE};
    bytes = std::max<size_t>(bytes, 1);
    void* allocation = allocateWith(kind, bytes, overLimit ? &relaxed : nullptr);
    if (kind != MemoryKind::Device) return allocation;

    // Drivers find pages lazily, and would otherwise run out in some later launch. A peer's kernels
    // can follow pointers into the allocation only if it is resident there too.
    for (ze_device_handle_t user : users_) {
      const ze_result_t result =
          api().zeContextMakeMemoryResident(site_.context, user, allocation, bytes);
      // The second is from a driver that has no residency to manage.
      if (result == ZE_RESULT_SUCCESS || result == ZE_RESULT_ERROR_UNINITIALIZED) continue;
      api().zeMemFree(site_.context, allocation);
      fail(result, "zeContextMakeMemoryResident");
    }
    return allocation;
  }

  void free(void* allocation) override { CHIP_ZE(zeMemFree, site_.context, allocation); }

  bool reaches(const Device& owner, MemoryKind kind) const override {
    const auto* peer = dynamic_cast<const ZeDevice*>(&owner);
    if (!peer || peer->context_ != context_) return false;
    if (kind == MemoryKind::Host) return true;
    return std::ranges::count(peer->users_, site_.device.handle) > 0 &&
           (kind == MemoryKind::Device || site_.device.sharesAcrossDevices);
  }

  std::unique_ptr<Queue> makeQueue(Priority priority) override {
    return level_zero::makeQueue(site_, events_, {priority, queuesMade_++});
  }

  std::unique_ptr<Kernel> build(std::string_view image, const KernelRequest& request) override {
    return ZeKernel::build(site_, image, request);
  }

  std::unique_ptr<Kernel> load(std::string_view binary, const KernelRequest& request) override {
    return ZeKernel::load(site_, binary, request);
  }

 private:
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
        checkSize(api().zeMemAllocDevice(site_.context, &onDevice, bytes, kAlignment,
                                         site_.device.handle, &allocation),
                  "zeMemAllocDevice");
        break;
      case MemoryKind::Host:
        checkSize(api().zeMemAllocHost(site_.context, &onHost, bytes, kAlignment, &allocation),
                  "zeMemAllocHost");
        break;
      case MemoryKind::Shared:
        checkSize(api().zeMemAllocShared(site_.context, &onDevice, &onHost, bytes, kAlignment,
                                         site_.device.handle, &allocation),
                  "zeMemAllocShared");
        break;
    }
    return allocation;
  }

  Context context_;
  Site site_;
  const std::vector<ze_device_handle_t> users_ = usersOfMemory(site_.device);
  EventPool events_;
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

}  // namespace chip::backend::level_zero
