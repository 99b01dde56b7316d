#include "core/checker/bad_access.h"

#include "core/checker/host_pointers.h"
#include "core/kernels/module.h"

namespace chip::core {
namespace {

using code::Provenance;

const void* asPointer(uintptr_t address) { return reinterpret_cast<const void*>(address); }

std::string spelled(const uint64_t (&index)[3]) {
  return concat('(', index[0], ',', index[1], ',', index[2], ')');
}

std::string nameOf(const MemoryRange& range) {
  return concat("the ", range.bytes, "-byte ", range.noun, range.name.empty() ? "" : " ",
                range.name, " at ", asPointer(range.start));
}

// A phrase such as "8 bytes past the end of ", to which the caller appends the object's name.
std::string placeIn(uint64_t offset, uint64_t bytes, uint64_t size) {
  if (static_cast<int64_t>(offset) < 0) return concat(-offset, " bytes before the start of ");
  if (offset >= size) return concat(offset - size, " bytes past the end of ");
  if (offset + bytes > size) return concat("at offset ", offset, ", and runs past the end of ");
  return concat(offset, " bytes into ");
}

std::string placeIn(uintptr_t address, uint64_t bytes, const MemoryRange& range) {
  return placeIn(address - range.start, bytes, range.bytes) + nameOf(range);
}

const MemoryRange* nearestTo(uintptr_t address, const MemoryMap& map) {
  const auto distance = [&](const MemoryRange& range) -> uintptr_t {
    const uintptr_t gap =
        address < range.start ? range.start - address : address - range.start - range.bytes;
    // A runtime-internal range is worth mentioning only if it is very near.
    return range.isFreed || (range.isNameless && gap > kBlockAlignment) ? UINTPTR_MAX : gap;
  };
  const auto nearest = std::ranges::min_element(map.ranges, {}, distance);
  return nearest == map.ranges.end() || distance(*nearest) == UINTPTR_MAX ? nullptr : &*nearest;
}

// Ignores a freed range that has been partly reallocated.
std::optional<MemoryRange> stillFreeRangeAt(uintptr_t address, const MemoryMap& map) {
  const std::optional<MemoryRange> freed = freedRangeAt(address);
  const auto overlaps = [&](const MemoryRange& live) {
    return live.holds(freed->start) || freed->holds(live.start);
  };
  return freed && std::ranges::none_of(map.ranges, overlaps) ? freed : std::nullopt;
}

std::string whyUnreachable(const MemoryRange& range) {
  return range.isRegistered
             ? ", which this device reaches only by the address from hipHostGetDevicePointer"
             : concat(", which is device ", range.owner->ordinal(),
                      "'s and out of this one's reach");
}

// `home` is the allocation that the pointer started in, if that is known.
std::string whereIs(uintptr_t address, uint64_t bytes, const MemoryRange* home,
                    const MemoryMap& map, bool isMember) {
  const MemoryRange* there = map.rangeAt(address);
  if (home) {
    return concat("It is ", placeIn(address, bytes, *home),
                  there && there != home ? ", and lands in " + nameOf(*there) : "");
  }
  if (there && !there->isFreed) {
    return concat("It is ", placeIn(address, bytes, *there),
                  there->isReachable ? "" : whyUnreachable(*there));
  }
  if (const auto freed = there ? *there : stillFreeRangeAt(address, map)) {
    return concat("It is ", placeIn(address, bytes, *freed), ", which was ",
                  freed->isRegistered ? "unregistered" : "freed: a use after free");
  }
  constexpr uintptr_t kNullPageBytes = 64 << 10;
  std::string text = "It is outside any allocation";
  if (address < kNullPageBytes) text += ": a null pointer, or an offset from one";
  if (const auto memory = describeHostMemory(static_cast<const char*>(asPointer(address)))) {
    text += concat(": a host pointer, to ", *memory, ", which a GPU cannot reach\n  ",
                   kHostMemoryAdvice, isMember ? concat("\n  ", kCapturedThisAdvice) : "");
  }
  if (const MemoryRange* nearest = nearestTo(address, map))
    text += "\n  The nearest allocation: it is " + placeIn(address, bytes, *nearest);
  return text;
}

std::string explainAddress(const code::BadAccess& report, const LaunchRecord& launch) {
  const code::AccessWord& access = report.access;
  const auto outside = [&](uint64_t size, const char* noun) {
    return concat("It is ", placeIn(report.offset, access.bytes, size), "the ", size, "-byte ",
                  noun);
  };
  const auto at = [&](uintptr_t address, const MemoryRange* home, bool isMember) {
    return concat("The address is ", asPointer(address), ". ",
                  whereIs(address, access.bytes, home, *launch.map, isMember));
  };
  switch (access.provenance) {
    case Provenance::Shared:
      return outside(access.detail, "__shared__ variable (static shared memory)");
    case Provenance::DynamicShared:
      return outside(launch.dynamicSharedBytes, "dynamic shared memory that the launch asked for");
    case Provenance::UnknownShared:
      return "It is outside the block's shared memory";
    case Provenance::Local:
      return outside(access.detail, "local variable");
    case Provenance::Argument:
    case Provenance::InnerArgument:
      if (access.detail < launch.pointers.size()) break;
      [[fallthrough]];
    default:
      return at(report.offset, nullptr, false);
  }
  const auto [value, base] = launch.pointers[access.detail];
  const code::KernelDescription& kernel = launch.function->description();
  const code::FollowedPointer& pointer = kernel.followedPointers[access.detail];
  const MemoryRange* home =
      access.provenance == Provenance::Argument ? launch.map->rangeAt(value) : nullptr;
  const bool isMember = kernel.arguments[pointer.argument].kind == code::Argument::Kind::Struct;
  return concat(at(base + report.offset, home, isMember), "\n  The address comes from ",
                nameOf(pointer, *launch.function), ", which is ", asPointer(value));
}

std::string sourceLineOf(const code::BadAccess& report, Function& function) try {
  function.module().requireLoaded();
  const std::vector<code::SourceLine> lines =
      function.module().code().accessLines(function.description().name);
  if (lines.size() != report.siteCount || report.access.site >= lines.size()) return {};
  const auto& [file, line] = lines[report.access.site];
  return line ? concat(" at ", file, ':', line) : "";
} catch (const Refusal&) {
  return {};  // the module's bytes may be gone
}

}  // namespace

std::string explain(const code::BadAccess& report, const LaunchRecord& launch) {
  constexpr const char* kKinds[] = {"read", "write", "atomic operation", "access"};
  return concat("illegal memory access in the kernel ", launch.function->displayName(),
                "\n  Invalid ", kKinds[static_cast<size_t>(report.access.kind)], " of ",
                uint64_t{report.access.bytes}, " bytes", sourceLineOf(report, *launch.function),
                ", by thread ", spelled(report.thread), " of block ", spelled(report.block), "\n  ",
                explainAddress(report, launch),
                "\n  It was suppressed, as was any other bad access; only the first is reported");
}

}  // namespace chip::core
