#include "backend/level_zero/virtual_memory.h"

#include "support/error.h"

namespace chip::backend::level_zero {
namespace {

void checkAllocation(ze_result_t result, const char* call) {
  if (result == ZE_RESULT_ERROR_UNSUPPORTED_SIZE)
    throw Error(Failure::OutOfMemory, std::string(call) + " does not take that size");
  check(result, call);
}

struct PhysicalPages final : Pages {
  PhysicalPages(const DeviceContext& context, size_t bytes) : contextHandle(context.handle) {
    ze_physical_mem_desc_t descriptor{.stype = ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC, .size = bytes};
    checkAllocation(
        api().zePhysicalMemCreate(contextHandle, context.device.handle, &descriptor, &handle),
        "zePhysicalMemCreate");
  }
  ~PhysicalPages() override { api().zePhysicalMemDestroy(contextHandle, handle); }

  ze_context_handle_t contextHandle;
  ze_physical_mem_handle_t handle = nullptr;
};

class ZeVirtualMemory final : public VirtualMemory {
 public:
  ZeVirtualMemory(const DeviceContext& context, Residency& residency, size_t pageBytes)
      : context_(context), residency_(residency), pageBytes_(pageBytes) {}

  size_t granularity() const override { return pageBytes_; }

  void* reserve(size_t bytes, void* hint) override {
    if (reinterpret_cast<uintptr_t>(hint) % pageBytes_ != 0) hint = nullptr;
    void* start = nullptr;
    checkAllocation(api().zeVirtualMemReserve(context_.handle, hint, bytes, &start),
                    "zeVirtualMemReserve");
    return start;
  }

  void unreserve(void* start, size_t bytes) override {
    CHIP_ZE(zeVirtualMemFree, context_.handle, start, bytes);
  }

  std::unique_ptr<Pages> create(size_t bytes) override {
    return std::make_unique<PhysicalPages>(context_, bytes);
  }

  bool takesAddressesOf(const VirtualMemory& other) const override {
    const auto* peer = dynamic_cast<const ZeVirtualMemory*>(&other);
    return peer && peer->context_.handle == context_.handle;
  }

  void map(void* start, size_t bytes, Pages& pages, size_t offset) override {
    CHIP_ZE(zeVirtualMemMap, context_.handle, start, bytes,
            static_cast<PhysicalPages&>(pages).handle, offset,
            ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE);
    try {
      residency_.add(start, bytes);
    } catch (...) {
      unmap(start, bytes);
      throw;
    }
  }

  void unmap(void* start, size_t bytes) override {
    residency_.remove(start);
    CHIP_ZE(zeVirtualMemUnmap, context_.handle, start, bytes);
  }

 private:
  const DeviceContext& context_;
  Residency& residency_;
  const size_t pageBytes_;
};

}  // namespace

std::unique_ptr<VirtualMemory> makeVirtualMemory(const DeviceContext& context,
                                                 Residency& residency) {
  // Pages grow with the size asked for, up to this size.
  constexpr size_t kLargePage = size_t{2} << 20;
  size_t pageBytes = 0;
  void* trial = nullptr;
  // A driver that can reserve nothing may still tell a page size.
  if (api().zeVirtualMemQueryPageSize(context.handle, context.device.handle, kLargePage,
                                      &pageBytes) ||
      pageBytes == 0 || api().zeVirtualMemReserve(context.handle, nullptr, pageBytes, &trial))
    return nullptr;
  CHIP_ZE(zeVirtualMemFree, context.handle, trial, pageBytes);
  return std::make_unique<ZeVirtualMemory>(context, residency, pageBytes);
}

}  // namespace chip::backend::level_zero
