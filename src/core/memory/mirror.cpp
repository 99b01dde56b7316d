#include "core/memory/mirror.h"

#include <algorithm>
#include <cstring>

#include "core/devices/device_list.h"
#include "core/memory/device_allocator.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

struct CopiedMirrors {
  std::mutex mutex;  // also guards each mirror's members
  std::set<Mirror*> mirrors;
};

}  // namespace

Mirror::Mirror(char* original, size_t bytes) : original_(original), bytes_(bytes) { ++existing_; }

void Mirror::attach(Device& device) {
  if (!pinFor(device) || devices().size() > 1) return;
  mayNeedCopy_ = false;
  --existing_;
}

Mirror::~Mirror() {
  detach();
  existing_ -= mayNeedCopy_;
}

bool Mirror::isInPlaceFor(Device& device) {
  const std::lock_guard lock(pinsMutex_);
  return device.info().reachesPageableMemory || std::ranges::any_of(pins_, [&](const auto& pin) {
           return pin.second && device.reaches(*pin.first, backend::MemoryKind::Host);
         });
}

bool Mirror::pinFor(Device& device) {
  if (isInPlaceFor(device)) return true;
  const std::lock_guard lock(pinsMutex_);
  const auto [pin, isNew] = pins_.try_emplace(&device);
  if (isNew) pin->second = device.driver().pinHostMemory(original_, bytes_);
  return pin->second != nullptr;
}

void Mirror::detach() {
  {
    const std::lock_guard lock(pinsMutex_);
    pins_.clear();
  }
  auto& all = immortal<CopiedMirrors>();
  const std::lock_guard lock(all.mutex);
  if (!all.mirrors.erase(this)) return;
  reconcile();
  removeAllocation(*view_);
  --copied_;
}

char* Mirror::addressFor(Device& device, const void* address) {
  const size_t offset = static_cast<const char*>(address) - original_;
  if (pinFor(device)) return original_ + offset;
  Block block;
  if (currentAddress(address) == address) {
    log(LogLevel::Info, "the driver cannot use ", bytes_, " bytes of registered memory at ",
        static_cast<void*>(original_), " in place, so kernels get a copy");
    block = allocatorOf(device).allocate(backend::MemoryKind::Host, bytes_ + kBlockAlignment);
    // Copies that are already queued have the original's address.
    if (wasCopiedDirectly_) streamsOf(device).drain();
  }

  auto& all = immortal<CopiedMirrors>();
  const std::lock_guard lock(all.mutex);
  if (!copy_) {
    block_ = std::move(block);
    device_ = &device;
    copy_ = block_.get() + reinterpret_cast<uintptr_t>(original_) % kBlockAlignment;
    agreed_.assign(original_, original_ + bytes_);
    std::memcpy(copy_, agreed_.data(), bytes_);
    // Copies and memsets take the device pointer too.
    view_ = describeAllocation(Allocation::Origin::Variable, backend::MemoryKind::Host, device,
                               copy_, bytes_);
    addAllocation(view_);
    all.mirrors.insert(this);
    ++copied_;
  }
  if (!device.reaches(*device_, backend::MemoryKind::Host)) {
    refuse(hipErrorNotSupported, "this registered memory is already mapped on another device",
           LogLevel::Error);
  }
  return copy_ + offset;
}

char* Mirror::addressSoFar(Device& device, const void* address) {
  return isInPlaceFor(device) ? static_cast<char*>(const_cast<void*>(address))
                              : currentAddress(address);
}

char* Mirror::addressForCopy(const void* address) {
  wasCopiedDirectly_ = true;
  return currentAddress(address);
}

char* Mirror::currentAddress(const void* address) const {
  const std::lock_guard lock(immortal<CopiedMirrors>().mutex);
  return (copy_ ? copy_ : original_) + (static_cast<const char*>(address) - original_);
}

bool Mirror::isCopied(Device& device, const void* address) {
  const AllocationPtr allocation = findAllocation(address);
  if (allocation && allocation->mirror) return !allocation->mirror->pinFor(device);
  auto& all = immortal<CopiedMirrors>();
  const std::lock_guard lock(all.mutex);
  return std::ranges::any_of(all.mirrors,
                             [&](const Mirror* mirror) { return mirror->view_ == allocation; });
}

void Mirror::reconcileCopies() {
  auto& all = immortal<CopiedMirrors>();
  const std::lock_guard lock(all.mutex);
  for (Mirror* mirror : all.mirrors) mirror->reconcile();
}

// Only bytes that one side changed are written to the other, so both may be at work meanwhile.
void Mirror::reconcile() {
  constexpr size_t kPage = 4096;
  const auto carry = [&](const char* from, char* to, size_t first, size_t count) {
    if (std::memcmp(from + first, &agreed_[first], count) == 0) return;
    for (size_t i = first; i < first + count; ++i) {
      const char value = from[i];
      if (value != agreed_[i]) to[i] = agreed_[i] = value;
    }
  };
  for (size_t first = 0; first < bytes_; first += kPage) {
    const size_t count = std::min(kPage, bytes_ - first);
    carry(original_, copy_, first, count);
    carry(copy_, original_, first, count);
  }
}

}  // namespace chip::core
