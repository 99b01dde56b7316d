#include "core/checker/memory_checker.h"

#include <cstring>

#include "core/checker/bad_access.h"
#include "core/checker/host_pointers.h"
#include "core/devices/per_device.h"
#include "core/kernels/module.h"
#include "core/memory/device_allocator.h"
#include "core/memory/malloc.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

using backend::MemoryKind;
using code::Provenance;

template <class T>
std::string_view bytesOf(const T* values, size_t count = 1) {
  return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

// On a CPU it uses memcpy: a queued copy could deadlock behind kernels that occupy every core while
// they wait for the kernel about to be launched.
Block placeOn(Device& device, std::string_view bytes) {
  Block block = allocatorOf(device).allocate(MemoryKind::Device, bytes.size());
  if (device.isHost()) {
    bytes.copy(block.get(), bytes.size());
  } else {
    Stream& stream = streamsOf(device).internal();
    stream.submit(
        [&](backend::Queue& queue) { queue.copy(block.get(), bytes.data(), bytes.size()); });
    stream.drain();
  }
  return block;
}

struct PublishedMap {
  explicit PublishedMap(Device& device) : map(MemoryMap::of(device)) {
    std::vector<code::ValidRange> valid{{0, 0}};
    for (const MemoryRange& range : map.ranges)
      if (range.isReachable && !range.isFreed) valid.push_back({range.start, range.bytes});
    validRanges = placeOn(device, bytesOf(valid.data(), valid.size()));
    validCount = valid.size();
  }

  MemoryMap map;
  Block validRanges;
  size_t validCount;
};

// Keeps only the first report until the device is reset, as for the fault itself.
class DeviceChecker {
 public:
  explicit DeviceChecker(Device& device) : device_(device) {}

  std::shared_ptr<const PublishedMap> prepare() {
    const std::lock_guard lock(setUpMutex_);
    if (generation_ != device_.generation()) {
      const uint32_t unclaimed = 0;
      claim_ = placeOn(device_, bytesOf(&unclaimed));
      if (!reportBlock_)
        reportBlock_ = allocatorOf(device_).allocate(MemoryKind::Host, sizeof(code::BadAccess));
      const std::lock_guard reportLock(reportMutex_);
      report_ = new (reportBlock_.get()) code::BadAccess{};
      generation_ = device_.generation();
    }
    if (!published_ || !published_->map.isCurrent())
      published_ = std::make_shared<PublishedMap>(device_);
    return published_;
  }

  char* claim() const { return claim_.get(); }
  char* report() const { return reportBlock_.get(); }

  // The record is kept until the result is destroyed, or until its report has been read.
  std::shared_ptr<void> remember(uint64_t launch, LaunchRecord record) {
    const std::lock_guard lock(reportMutex_);
    launches_.emplace(launch, std::move(record));
    return {nullptr, [this, launch](void*) {
              decltype(launches_)::node_type done;  // outlives the lock
              const std::lock_guard lock(reportMutex_);
              if (reportingLaunch() != launch) done = launches_.extract(launch);
            }};
  }

  void readReport() {
    decltype(launches_)::node_type culprit;
    // Held throughout, so that no thread returns success while another is reporting the fault.
    const std::lock_guard lock(reportMutex_);
    if (report_) culprit = launches_.extract(reportingLaunch());
    if (culprit) device_.setFault(hipErrorIllegalAddress, explain(*report_, culprit.mapped()));
  }

 private:
  uint64_t reportingLaunch() const { return __atomic_load_n(&report_->launch, __ATOMIC_ACQUIRE); }

  Device& device_;
  std::mutex setUpMutex_;
  uint64_t generation_ = 0;
  Block claim_;
  Block reportBlock_;
  std::shared_ptr<const PublishedMap> published_;

  std::mutex reportMutex_;  // taken after setUpMutex_
  const code::BadAccess* report_ = nullptr;
  std::map<uint64_t, LaunchRecord> launches_;
};

// Only a pointer to the very start of an allocation is bounded by it. Any other may be a
// one-past-the-end pointer or an offset base, which lies in another allocation by chance.
code::PointerBounds boundsOf(uintptr_t pointer, size_t index, const MemoryMap& map,
                             bool isTranslated) {
  const MemoryRange* range = map.rangeAt(pointer);
  const bool isUsable =
      range && !range->isFreed && (range->isReachable || (range->isRegistered && isTranslated));
  const bool isStart = !pointer || (isUsable && range->start == pointer && !range->isRegistered &&
                                    !map.rangeAt(pointer - 1));
  return {
      isUsable ? pointer - range->start : 0,
      isUsable ? range->bytes : 0,
      {.provenance = isStart ? Provenance::Argument : Provenance::InnerArgument, .detail = index}};
}

}  // namespace

CheckedLaunch::CheckedLaunch(Device& device, Function& function, const LaunchShape& shape,
                             void* const* arguments) {
  device.requireHealthy();
  const code::KernelDescription& kernel = function.description();
  const auto isWhole = [&](const code::FollowedPointer& pointer) {
    return kernel.arguments[pointer.argument].kind == code::Argument::Kind::Pointer;
  };
  // Create module state and mirrors now, so that the memory map includes them.
  if (kernel.usesVariables || kernel.usesConstants) function.module().stateOn(device);
  for (const code::FollowedPointer& pointer : kernel.followedPointers) {
    const char* value = valueOf(pointer, arguments);
    const AllocationPtr allocation = isWhole(pointer) ? findAllocation(value) : nullptr;
    if (allocation) devicePointerOf(*allocation, value, device);
  }

  DeviceChecker& checker = perDevice<DeviceChecker>(device);
  const std::shared_ptr<const PublishedMap> published = checker.prepare();
  static std::atomic<uint64_t> launchesSoFar = 0;
  const code::CheckedLaunchHeader header{++launchesSoFar, shape.sharedBytes, published->validCount};
  bounds_ = bytesOf(&header);
  LaunchRecord record{function.shared(), {published, &published->map}, shape.sharedBytes};
  for (const code::FollowedPointer& pointer : kernel.followedPointers) {
    const auto value = reinterpret_cast<uintptr_t>(valueOf(pointer, arguments));
    const code::PointerBounds bounds =
        boundsOf(value, record.pointers.size(), published->map, isWhole(pointer));
    if (bounds.origin.provenance != Provenance::Argument)
      checks_ = code::MemoryChecks::AnyAllocation;
    bounds_ += bytesOf(&bounds);
    record.pointers.push_back({value, value - bounds.offset});
  }

  addresses_ = {published->validRanges.get(), checker.claim(), checker.report()};
  arguments_.assign(arguments, arguments + kernel.arguments.size());
  arguments_.push_back(bounds_.data());
  for (char*& address : addresses_) arguments_.push_back(&address);
  inFlight_ = checker.remember(header.launch, std::move(record));
}

void reportBadAccess(Device& device) { perDevice<DeviceChecker>(device).readReport(); }

}  // namespace chip::core
