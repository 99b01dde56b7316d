#include "backend/level_zero/virtual_memory.h"

#include "support/error.h"

namespace chip::backend::level_zero {
namespace {

void checkRoom(ze_result_t result, const char* call) {
  if (result == ZE_RESULT_ERROR_UNSUPPORTED_SIZE)
    throw Error(Failure::OutOfMemory, std::string(call) + " does not take that size");
  check(result, call);
}

struct PhysicalPages final : Pages {
  PhysicalPages(const Site& site, size_t bytes) : context(site.context) {
    ze_physical_mem_desc_t descriptor{.stype = ZE_STRUCTURE_TYPE_PHYSICAL_MEM_DESC, .size = bytes};
    checkRoom(api().zePhysicalMemCreate(context, site.device.handle, &descriptor, &handle),
              "zePhysicalMemCreate");
  }
  ~PhysicalPages() override { api().zePhysicalMemDestroy(context, handle); }

  ze_context_handle_t context;
  ze_physical_mem_handle_t handle = nullptr;
};

class ZeVirtualMemory final : public VirtualMemory {
 public:
  ZeVirtualMemory(const Site& site, Residency& residency, size_t pageBytes)
      : site_(site), residency_(residency), pageBytes_(pageBytes) {}

  size_t granularity() const override { return pageBytes_; }

  void* reserve(size_t bytes, void* hint) override {
    if (reinterpret_cast<uintptr_t>(hint) % pageBytes_ != 0) hint = nullptr;
    void* start = nullptr;
    checkRoom(api().zeVirtualMemReserve(site_.context, hint, bytes, &start), "zeVirtualMemReserve");
    return start;
  }

  void unreserve(void* start, size_t bytes) override {
    CHIP_ZE(zeVirtualMemFree, site_.context, start, bytes);
  }

  std::unique_ptr<Pages> create(size_t bytes) override {
    return std::make_unique<PhysicalPages>(site_, bytes);
  }

  bool takesAddressesOf(const VirtualMemory& other) const override {
    const auto* peer = dynamic_cast<const ZeVirtualMemory*>(&other);
    return peer && peer->site_.context == site_.context;
  }

  void map(void* start, size_t bytes, Pages& pages, size_t offset) override {
    CHIP_ZE(zeVirtualMemMap, site_.context, start, bytes, static_cast<PhysicalPages&>(pages).handle,
            offset, ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE);
    try {
      residency_.add(start, bytes);
    } catch (...) {
      unmap(start, bytes);
      throw;
    }
  }

  void unmap(void* start, size_t bytes) override {
    residency_.remove(start);
    CHIP_ZE(zeVirtualMemUnmap, site_.context, start, bytes);
  }

 private:
  const Site& site_;
  Residency& residency_;
  const size_t pageBytes_;
};

}  // namespace

std::unique_ptr<VirtualMemory> makeVirtualMemory(const Site& site, Residency& residency) {
  // Pages grow with the size asked for, up to this size.
  constexpr size_t kLargePage = size_t{2} << 20;
  size_t pageBytes = 0;
  void* trial = nullptr;
  // A driver that can reserve nothing may still tell a page size.
  if (api().zeVirtualMemQueryPageSize(site.context, site.device.handle, kLargePage, &pageBytes) ||
      pageBytes == 0 || api().zeVirtualMemReserve(site.context, nullptr, pageBytes, &trial))
    return nullptr;
  CHIP_ZE(zeVirtualMemFree, site.context, trial, pageBytes);
  return std::make_unique<ZeVirtualMemory>(site, residency, pageBytes);
}

}  // namespace chip::backend::level_zero
