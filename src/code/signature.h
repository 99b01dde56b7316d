// The parameters of a kernel once it is specialised: the contract between chip-jit and a launch.
#pragma once

#include <cstdint>
#include <vector>

#include "code/description.h"
#include "code/target.h"

namespace chip::code {

// How a driver must be handed one parameter.
enum class Passing {
  Value,         // `size` bytes
  Pointer,       // an address in global memory
  SharedMemory,  // a size in bytes, which the driver allocates for each block
};

struct Parameter {
  enum class Source {
    Argument,         // the launch's argument number `argument`
    SpilledArgument,  // a device-visible copy of that argument, which the driver has no room for
    State,            // the address of the module's state block
    DynamicShared,    // the launch's dynamic shared memory
    AtomicLock,       // the address of the device's lock for atomics on pinned memory
    PinnedStart,      // of the range of pinned memory with the number `argument`
    PinnedBytes,      // its size, or zero
    BlockWidth,       // blockDim.x, as a uint32_t
    BlockHeight,      // blockDim.y, as a uint32_t
    BlockDepth,       // blockDim.z, as a uint32_t
    BlockCounters,    // the address of a code::BlockCounters
    Scratch,          // the address of memory for BlockClass::scratchBytes
  };
  Source source = Source::Argument;
  Passing passing = Passing::Value;
  uint32_t size = 0;
  uint32_t argument = 0;
};

struct Signature {
  std::vector<Parameter> parameters;
  // How the driver sees a block.
  enum class Block {
    AsGiven,
    Flat,    // as (x * y * z, 1, 1), so that its sub-groups are HIP's warps
    Folded,  // as (workItemsOf(x * y * z, folds), 1, 1)
    Single,  // as one work-item, which runs all the threads
  };
  Block block = Block::AsGiven;
};

Signature signatureOf(const KernelDescription& kernel, const Target& target);

// The work-items of a folded block. They are whole warps, so that no warp is split between turns.
uint32_t workItemsOf(uint32_t threads, uint32_t folds);

// Whether its warps are the driver's sub-groups. Intel's compiler gets the calls that emulate
// doubles wrong in sub-groups of 32.
bool usesSubGroups(const KernelDescription& kernel, const Target& target);

// Whether one work-item runs a whole block, with its threads in the lanes of vectors.
// CPU drivers can go wrong on all but straight code, and are several times slower on much of that.
// Only a trivial kernel is not worth starting chip-jit for.
bool runsAsVectors(const KernelDescription& kernel, const Target& target);
// Whether its work-groups may draw their numbers: see block_counters.h.
bool takesBlockCounters(const KernelDescription& kernel, const Target& target);

// Whether warp operations go through shared memory, and the 32-bit words that they take of it.
bool emulatesWarps(const KernelDescription& kernel, const Target& target);
uint32_t exchangeWordsOf(const BlockClass& blocks);

// The size of each thread's stack for recursion; zero if the kernel has none.
uint64_t stackBytesOf(const KernelDescription& kernel, const Target& target);

// Unless the driver gets blocks as given, and has warps, a kernel is built for each class of them
// that it meets.
BlockClass blockClassOf(const KernelDescription& kernel, const Target& target, uint32_t width,
                        uint32_t height, uint32_t threads);
// Different for each class of one kernel.
size_t numberOf(const BlockClass& blocks);

// Whether the portable SPIR-V must go through chip-jit before the driver sees it.
bool needsSpecialising(const KernelDescription& kernel, const Target& target);

}  // namespace chip::code
