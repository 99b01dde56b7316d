#include "core/kernels/tuning/observation.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/diagnostics/options.h"
#include "core/kernels/launch_shape.h"
#include "core/memory/allocation.h"
#include "core/memory/texture.h"

namespace chip::core {
namespace {

using code::Fact;

uint64_t valueIn(void* const* arguments, const code::IntegerField& field) {
  require(arguments[field.argument]);
  const char* bytes = static_cast<const char*>(arguments[field.argument]) + field.offset;
  const auto read = [&](auto value) -> uint64_t {
    std::memcpy(&value, bytes, sizeof value);
    return value;
  };
  return field.size == 8   ? read(uint64_t{})
         : field.size == 4 ? read(uint32_t{})
         : field.size == 2 ? read(uint16_t{})
                           : read(uint8_t{});
}

uint64_t addressIn(void* const* arguments, const code::FollowedPointer& pointer) {
  return valueIn(arguments, {pointer.argument, pointer.offset, sizeof(uint64_t)});
}

uint32_t traitIf(bool holds, Fact::Trait trait) { return holds ? trait : 0; }

Fact integerFact(uint64_t value) {
  // Larger numbers are addresses or seeds, and differ in the next run.
  constexpr uint64_t kLargestConstant = uint64_t{1} << 36;
  const bool isExact = value <= kLargestConstant || -value <= kLargestConstant;
  return {traitIf(isExact, Fact::Exact) | traitIf(value % 16 == 0, Fact::MultipleOf16) |
              traitIf(value >> 31 == 0, Fact::Below2To31),
          isExact ? value : 0};
}

// What an address is part of.
struct Pointee {
  uint64_t address = 0;
  uint64_t reuseCount = 0;
  uint64_t allocation = 0;  // its id, or zero if it may overlap others
  bool isTexture = false;
};

// Mapped, imported and registered memory may have several addresses. And `array - 1` lies at the
// end of the allocation before the array's.
bool isSoleWayInto(const Allocation& allocation, const char* address) {
  return (allocation.origin == Allocation::Origin::Malloc ||
          allocation.origin == Allocation::Origin::Pool) &&
         size_t(address - allocation.start) <= allocation.bytes / 2;
}

// Through a direct-mapped cache, so that most launches take no lock.
Pointee pointeeOf(uint64_t address) {
  thread_local std::array<Pointee, 128> cache{};
  Pointee& cached = cache[address * 0x9e3779b97f4a7c15 >> 57];
  const uint64_t reuseCount = addressReuseCount();
  if (cached.address == address && cached.reuseCount == reuseCount) return cached;
  const auto* pointer = reinterpret_cast<const char*>(address);
  const AllocationPtr allocation = findAllocation(pointer);
  return cached = {address, reuseCount,
                   allocation && isSoleWayInto(*allocation, pointer) ? allocation->id : 0,
                   !allocation && textureAt(pointer)};
}

void observePointers(const code::KernelDescription& kernel, void* const* arguments,
                     code::LaunchFacts& facts) {
  struct Access {
    Fact* fact;
    uint64_t allocation;
    bool writes;
  };
  constexpr size_t kMostCompared = 32;
  std::array<Access, kMostCompared> accesses;
  size_t count = 0;

  facts.pointers.resize(kernel.followedPointers.size());
  facts.textures.clear();
  const bool compares = facts.pointers.size() <= kMostCompared;
  // The list of read-only pointers is in the same order.
  auto readOnly = kernel.readOnlyPointers.begin();
  for (uint32_t index = 0; index < facts.pointers.size(); ++index) {
    const code::FollowedPointer& pointer = kernel.followedPointers[index];
    const bool writes = readOnly == kernel.readOnlyPointers.end() || *readOnly != pointer;
    if (!writes) ++readOnly;
    const uint64_t address = addressIn(arguments, pointer);
    Fact& fact = facts.pointers[index];
    fact = {(address ? Fact::NonNull : Fact::Exact) |
            traitIf(address % 16 == 0, Fact::MultipleOf16) | traitIf(compares, Fact::Unaliased)};
    if (!address) continue;
    const Pointee pointee = pointeeOf(address);
    if (const auto texture =
            pointee.isTexture ? textureAt(reinterpret_cast<void*>(address)) : std::nullopt)
      facts.textures.push_back({index, std::bit_cast<code::TextureFact::Words>(*texture)});
    else if (compares)
      accesses[count++] = {&fact, pointee.allocation, writes};
  }

  for (const Access& writer : std::span(accesses).first(count)) {
    if (!writer.writes) continue;
    for (const Access& other : std::span(accesses).first(count)) {
      if (&other == &writer ||
          (writer.allocation && other.allocation && writer.allocation != other.allocation))
        continue;
      writer.fact->traits &= ~Fact::Unaliased;
      other.fact->traits &= ~Fact::Unaliased;
    }
  }
}

// A work-item runs whole blocks, and each core needs several work-items for them to finish
// together.
uint32_t mostThreadsPerItemOnCpu(const backend::DeviceInfo& device, const LaunchShape& shape) {
  constexpr uint64_t kMost = 1 << 20, kMostIfEager = 1 << 17, kItemsPerCore = 8;
  if (diagnostics().tuning == Tuning::Eager) return kMostIfEager;
  return std::bit_floor(std::min(kMost, countOf(shape.grid) * shape.blockThreads() /
                                            (device.multiprocessors * kItemsPerCore)));
}

uint32_t mostThreadsPerItem(const backend::DeviceInfo& device, const LaunchShape& shape) {
  constexpr uint64_t kMost = 16;
  if (device.target.kind == code::TargetKind::Cpu) return mostThreadsPerItemOnCpu(device, shape);
  if (diagnostics().tuning == Tuning::Eager) return kMost;
  const uint64_t resident = uint64_t{device.multiprocessors} * device.threadsPerMultiprocessor;
  return std::bit_floor(std::min(
      kMost, countOf(shape.grid) * shape.blockThreads() / std::max<uint64_t>(resident, 1)));
}

}  // namespace

void observeLaunch(const Device& device, const code::KernelDescription& kernel,
                   const LaunchShape& shape, void* const* arguments, code::LaunchFacts& facts) {
  facts.block = {shape.block.x, shape.block.y, shape.block.z};
  facts.grid = {Fact{Fact::Exact, shape.grid.x}, Fact{Fact::Exact, shape.grid.y},
                Fact{Fact::Exact, shape.grid.z}};
  facts.integers.clear();
  for (const code::IntegerField& field : kernel.integers)
    facts.integers.push_back(integerFact(valueIn(arguments, field)));
  observePointers(kernel, arguments, facts);
  facts.mostThreadsPerItem = mostThreadsPerItem(device.info(), shape);
}

bool updateInputs(std::vector<uint64_t>& inputs, const code::KernelDescription& kernel,
                  const LaunchShape& shape, void* const* arguments) {
  const auto& [grid, block, sharedBytes] = shape;
  const std::array<uint64_t, 7> common{
      addressReuseCount(), grid.x, grid.y, grid.z, block.x, block.y, block.z};
  const size_t count = common.size() + kernel.integers.size() + kernel.followedPointers.size();
  uint64_t changes = inputs.size() != count;
  if (changes) inputs.resize(count);
  uint64_t* previous = inputs.data();
  const auto take = [&](uint64_t value) { changes |= std::exchange(*previous++, value) ^ value; };
  std::ranges::for_each(common, take);
  for (const code::IntegerField& field : kernel.integers) take(valueIn(arguments, field));
  for (const code::FollowedPointer& pointer : kernel.followedPointers)
    take(addressIn(arguments, pointer));
  return changes != 0;
}

}  // namespace chip::core
