#include "code/signature.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace chip::code {
namespace {

using Source = Parameter::Source;

constexpr uint32_t kPointerBytes = 8;
// What every NVIDIA driver takes, so that PTX made ahead of time fits whichever one runs it.
constexpr uint32_t kPtxArgumentBytes = 4096;

constexpr uint32_t kWarpThreads = 32;
constexpr uint32_t kVectorLanes = 16;
// Fewer than it takes to read and write an element at the thread's index in the grid.
constexpr uint32_t kMostTrivialInstructions = 12;
constexpr uint64_t kStackBytes = 2 << 20;  // well within what the drivers' threads have
constexpr uint32_t kSmallestClass = 256;   // of threads; the others are 512 and 1,024

// A barrier that only part of a warp reaches counts for the whole warp.
bool needsWarps(const KernelDescription& kernel) {
  return kernel.usesWarps || kernel.hasDivergentBarriers;
}

bool isPtx(const Target& target) { return target.kind == TargetKind::Nvidia; }

// NVIDIA's driver takes a plain number faster than a pointer, and whatever it points to.
Passing pointerPassing(const Target& target) {
  return isPtx(target) ? Passing::Value : Passing::Pointer;
}

uint64_t totalBytes(const Signature& signature, const KernelDescription& kernel) {
  uint64_t total = 0;
  for (const Parameter& parameter : signature.parameters) {
    const uint64_t alignment = parameter.source == Source::Argument
                                   ? kernel.arguments[parameter.argument].alignment
                                   : parameter.size;
    total = (total + alignment - 1) / alignment * alignment + parameter.size;
  }
  return total;
}

void spillLargestArguments(Signature& signature, const KernelDescription& kernel,
                           const Target& target) {
  const uint32_t limit = isPtx(target) ? kPtxArgumentBytes : target.argumentBytes;
  while (totalBytes(signature, kernel) > limit) {
    Parameter& largest = *std::ranges::max_element(signature.parameters, {}, &Parameter::size);
    if (largest.size <= kPointerBytes) return;
    largest = {Source::SpilledArgument, pointerPassing(target), kPointerBytes, largest.argument};
  }
}

}  // namespace

Signature signatureOf(const KernelDescription& kernel, const Target& target) {
  Signature signature;
  auto& parameters = signature.parameters;
  for (const Argument& argument : kernel.arguments) {
    const bool isPointer = argument.kind == Argument::Kind::Pointer;
    parameters.push_back({Source::Argument, isPointer ? pointerPassing(target) : Passing::Value,
                          argument.size, static_cast<uint32_t>(parameters.size())});
  }
  const Parameter state{Source::State, pointerPassing(target), kPointerBytes};
  if (kernel.usesVariables) parameters.push_back(state);
  if (kernel.usesConstants) parameters.push_back(state);
  if (kernel.usesDynamicShared)
    parameters.push_back({Source::DynamicShared, Passing::SharedMemory, kPointerBytes});
  if (target.pinnedRanges != 0) {
    parameters.push_back({Source::AtomicLock, Passing::Pointer, kPointerBytes});
    for (uint32_t index = 0; index < target.pinnedRanges; ++index) {
      for (const Source part : {Source::PinnedStart, Source::PinnedBytes})
        parameters.push_back({part, Passing::Value, kPointerBytes, index});
    }
  }
  if (runsAsVectors(kernel, target))
    signature.block = Signature::Block::Single;
  else if (target.folds > 1)
    signature.block = Signature::Block::Folded;
  else if (usesSubGroups(kernel, target))
    signature.block = Signature::Block::Flat;
  if (signature.block != Signature::Block::AsGiven) {
    for (const Source size : {Source::BlockWidth, Source::BlockHeight, Source::BlockDepth})
      parameters.push_back({size, Passing::Value, sizeof(uint32_t)});
  }
  if (takesBlockCounters(kernel, target))
    parameters.push_back({Source::BlockCounters, Passing::Value, kPointerBytes});
  if (target.blocks.scratchBytes != 0)
    parameters.push_back({Source::Scratch, Passing::Value, kPointerBytes});
  spillLargestArguments(signature, kernel, target);
  return signature;
}

uint32_t workItemsOf(uint32_t threads, uint32_t folds) {
  const uint32_t step = folds * kWarpThreads;
  return (threads + step - 1) / step * kWarpThreads;
}

bool usesSubGroups(const KernelDescription& kernel, const Target& target) {
  return target.kind == TargetKind::IntelGpu && kernel.usesWarps &&
         !(kernel.usesDoubles && target.emulatesDoubles);
}

bool emulatesWarps(const KernelDescription& kernel, const Target& target) {
  return kernel.usesWarps && target.kind != TargetKind::Cpu && !isPtx(target) &&
         !usesSubGroups(kernel, target);
}

// Two buffers that take turns, with a warp's worth of padding at each end.
uint32_t exchangeWordsOf(const BlockClass& blocks) {
  return 2 * (blocks.maxThreads + kWarpThreads);
}

bool runsAsVectors(const KernelDescription& kernel, const Target& target) {
  return target.kind == TargetKind::Cpu &&
         (kernel.usesWarps || kernel.usesBarriers || kernel.hasLoops || kernel.privateBytes != 0 ||
          kernel.leastStackBytes != 0 || kernel.hasCalls || kernel.usesMathFunctions ||
          kernel.widensWrappedIndex || kernel.instructions > kMostTrivialInstructions);
}

bool takesBlockCounters(const KernelDescription& kernel, const Target& target) {
  return runsAsVectors(kernel, target) && (kernel.hasWaits || target.facts.mostThreadsPerItem != 0);
}

uint64_t stackBytesOf(const KernelDescription& kernel, const Target& target) {
  return kernel.leastStackBytes == 0 ? 0 : std::max(kernel.leastStackBytes, target.stackBytes);
}

BlockClass blockClassOf(const KernelDescription& kernel, const Target& target, uint32_t width,
                        uint32_t height, uint32_t threads) {
  const uint32_t threadsOfClass = std::max(std::bit_ceil(threads), kSmallestClass);
  if (emulatesWarps(kernel, target)) return {.maxThreads = threadsOfClass};
  if (!runsAsVectors(kernel, target)) return {.isOneRow = width == threads};
  BlockClass blocks{.inWarps = needsWarps(kernel), .isColumn = width == 1 && height % 2 == 0};
  blocks.widthFactor =
      std::gcd(blocks.isColumn ? height : width, blocks.inWarps ? kWarpThreads : kVectorLanes);
  // Only threads that wait for each other are all under way at once.
  const bool mayWait = kernel.usesBarriers || kernel.hasLoops;
  if (mayWait) blocks.maxThreads = threadsOfClass;
  const uint64_t privateBytes = (kernel.privateBytes + stackBytesOf(kernel, target)) *
                                (mayWait ? blocks.maxThreads : kWarpThreads);
  if (privateBytes > kStackBytes) blocks.scratchBytes = std::bit_ceil(privateBytes);
  return blocks;
}

size_t numberOf(const BlockClass& blocks) {
  if (blocks.isOneRow) return SIZE_MAX;
  return (std::countr_zero(blocks.widthFactor) * 2 + blocks.isColumn) * 3 +
         std::countr_zero(blocks.maxThreads / kSmallestClass);
}

bool needsSpecialising(const KernelDescription& kernel, const Target& target) {
  if (kernel.memoryChecks != MemoryChecks::None || kernel.leastStackBytes != 0) return true;
  if (target.folds > 1 || target.pinnedRanges != 0 || target.facts) return true;
  if (kernel.usesDoubles && target.emulatesDoubles) return true;
  if (kernel.flushesDenormals || kernel.hasWaits) return true;
  if ((kernel.hasCalls || kernel.bypassesCaches) && target.kind == TargetKind::IntelGpu)
    return true;
  return isPtx(target) || kernel.usesWarps || kernel.hasDivergentBarriers || kernel.usesClocks ||
         kernel.usesDotProducts || kernel.roundsToBfloat16 || kernel.permutesBytes ||
         kernel.usesNarrowAtomicAdd || kernel.usesWrappingCounts ||
         kernel.usesOptionalInstructions || (kernel.usesHalves && !target.nativeHalves) ||
         (kernel.usesNativeMath && target.coarseNativeMath) || runsAsVectors(kernel, target) ||
         (kernel.usesFloatAtomicAdd && !target.floatAtomicAdd) ||
         (kernel.usesDoubleAtomicAdd && !target.doubleAtomicAdd) ||
         std::ranges::count(signatureOf(kernel, target).parameters, Source::SpilledArgument,
                            &Parameter::source) > 0;
}

}  // namespace chip::code
