#include "core/diagnostics/host_pointers.h"

#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <fstream>

#include "core/memory/allocation.h"
#include "core/runtime.h"
#include "core/thread_state.h"

namespace chip::core {
namespace {

// The end of an array, or a base moved back for indices that start at 1, may be just outside.
bool isBesideSlab(const char* address) {
  constexpr ptrdiff_t kLongestStepBack = 4096;
  return std::ranges::any_of(devices(), [&](const Device* device) {
    return device->reserves(address - 1) || device->reserves(address + kLongestStepBack) ||
           device->reserves(address);
  });
}

// Pointers that this thread has passed before, so that a launch seldom looks at any table.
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
    // Drivers reserve pages that cannot be read, and share those that can.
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
    if (!isWhole && function.warnedOfHostPointer) continue;
    AllocationPtr allocation = findAllocation(value);
    if (!allocation) allocation = findAllocation(value - 1);
    // Registered memory turns ordinary again at the same address.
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
    // Structs often carry host pointers that only the host's half of some code follows.
    if (!function.warnedOfHostPointer.exchange(true))
      log(LogLevel::Warn, thisThread().currentCall, ": ", finding, ". ", kCapturedThisAdvice);
  }
}

}  // namespace chip::core
