#include "core/checker/host_pointers.h"

#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <fstream>

#include "core/base/thread_state.h"
#include "core/devices/device_list.h"
#include "core/memory/allocation.h"
#include "core/memory/device_allocator.h"
#include "core/memory/mirror.h"

namespace chip::core {
namespace {

// A one-past-the-end pointer, or a base offset for 1-based indexing, may lie just outside a slab.
bool isBesideSlab(const char* address) {
  constexpr ptrdiff_t kLongestStepBack = 4096;
  return std::ranges::any_of(devices(), [&](const Device* device) {
    return allocatorOf(*device).reserves(address - 1) ||
           allocatorOf(*device).reserves(address + kLongestStepBack) ||
           allocatorOf(*device).reserves(address);
  });
}

// A direct-mapped cache of pointers that this thread has validated, so most launches skip the
// lookup.
const char*& acceptedSlotFor(const char* pointer) {
  thread_local std::array<const char*, 256> accepted{};
  return accepted[reinterpret_cast<uintptr_t>(pointer) * 0x9e3779b97f4a7c15 >> 56];
}

}  // namespace

char* valueOf(const code::FollowedPointer& pointer, void* const* arguments) {
  require(arguments && arguments[pointer.argument]);
  char* value = nullptr;
  std::memcpy(&value, static_cast<char*>(arguments[pointer.argument]) + pointer.offset,
              sizeof value);
  return value;
}

std::string nameOf(const code::FollowedPointer& pointer, const Function& function) {
  const bool isMember =
      function.description().arguments[pointer.argument].kind == code::Argument::Kind::Struct;
  return concat(isMember ? concat("the pointer at byte ", pointer.offset, " of ") : "", "argument ",
                pointer.argument + 1);
}

std::optional<std::string> describeHostMemory(const char* address) {
  if (isBesideSlab(address)) return std::nullopt;
  const auto place = reinterpret_cast<uintptr_t>(address);
  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    uintptr_t start = 0, end = 0;
    char access[5] = {};
    int pathStart = 0;
    std::sscanf(line.c_str(), "%" SCNxPTR "-%" SCNxPTR " %4s %*s %*s %*s %n", &start, &end, access,
                &pathStart);
    if (place < start || place >= end) continue;
    // Unreadable, shared and /dev mappings belong to drivers.
    const std::string path = line.substr(pathStart);
    if (access[0] != 'r' || access[3] != 'p' || path.starts_with("/dev/")) break;
    return concat("ordinary host memory", path == "[stack]"       ? " (on the stack)"
                                          : path == "[heap]"      ? " (from malloc or new)"
                                          : path.starts_with('/') ? concat(" (in ", path, ')')
                                                                  : "");
  }
  return std::nullopt;
}

void examinePointerArguments(Device& device, const Function& function, void* const* arguments) {
  const code::KernelDescription& kernel = function.description();
  for (const code::FollowedPointer& pointer : kernel.followedPointers) {
    const char* value = valueOf(pointer, arguments);
    const char*& accepted = acceptedSlotFor(value);
    if (accepted == value) continue;
    const bool isWhole = kernel.arguments[pointer.argument].kind == code::Argument::Kind::Pointer;
    if (!isWhole && (function.warnedOfHostPointer ||
                     std::ranges::count(kernel.alternativePointers, pointer) != 0))
      continue;
    AllocationPtr allocation = findAllocation(value);
    if (!allocation) allocation = findAllocation(value - 1);
    // Not cached: it may be unregistered, and keep its address.
    if (allocation && allocation->origin == Allocation::Origin::Registered) continue;
    const auto memory = allocation ? std::nullopt : describeHostMemory(value);
    if (!memory) {
      accepted = value;
      continue;
    }
    const std::string finding =
        concat(nameOf(pointer, function), " of the kernel ", function.displayName(), " is ",
               static_cast<const void*>(value), ", ", *memory, ", which ", device.info().name,
               " cannot reach. ", kHostMemoryAdvice);
    if (isWhole) {
      refuse(hipErrorInvalidDevicePointer,
             finding + "; or set CHIP_CHECK=off if the kernel does not follow it", LogLevel::Error);
    }
    // Only a warning: structs often carry host pointers that device code never dereferences.
    if (!function.warnedOfHostPointer.exchange(true))
      log(LogLevel::Warn, thisThread().currentCall, ": ", finding, ". ", kCapturedThisAdvice);
  }
}

void refuseSignalsOverCopies(Device& device, const Function& function, void* const* arguments) {
  const code::KernelDescription& kernel = function.description();
  const auto hostCanTouch = [&](const code::FollowedPointer& pointer) {
    const AllocationPtr allocation = findAllocation(valueOf(pointer, arguments));
    return allocation && allocation->kind != backend::MemoryKind::Device;
  };
  if (std::ranges::none_of(kernel.signallingPointers, hostCanTouch)) return;
  for (const code::FollowedPointer& pointer : kernel.followedPointers) {
    if (!Mirror::isCopied(device, valueOf(pointer, arguments))) continue;
    refuse(hipErrorNotSupported,
           concat("the kernel ", function.displayName(), " signals to the host while it runs, and ",
                  nameOf(pointer, function), " is registered memory that ", device.info().name,
                  " cannot use in place. Use hipHostMalloc"),
           LogLevel::Error);
  }
}

}  // namespace chip::core
