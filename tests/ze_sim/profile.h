// The machines that the simulated driver can be. ZE_SIM_PROFILE chooses one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ze_sim {

inline constexpr uint32_t kDeviceCount = 2;
inline constexpr uint64_t kDeviceMemoryBytes = uint64_t{8} << 30;
inline constexpr uint64_t kPlainAllocationBytes = (uint64_t{4} << 30) - 8192;
inline constexpr uint32_t kSharedBytesPerGroup = 65536;
inline constexpr uint32_t kSubSlices = 2;  // and one that is fused off
inline constexpr uint64_t kNanosecondsPerTick = 80;

// Queue groups. The copy group comes first, so that nothing can assume that ordinal 0 computes.
inline constexpr uint32_t kCopyOrdinal = 0;
inline constexpr uint32_t kComputeOrdinal = 1;
inline constexpr uint32_t kEnginesPerGroup = 2;

struct Profile {
  std::string_view name;
  uint32_t apiMinorVersion;
  uint32_t driverBuild = 39122;  // that of 26.27
  bool startsByZeInit = true;    // otherwise only by zeInitDrivers
  bool tiles = false;            // the devices are peers on one card
  bool integrated = false;
  // Shared memory is on the device, all of it, while a command uses any part of it.
  bool migratesWholeAllocations = false;
  bool takesAnyPointer = false;  // as an argument; otherwise only one into an allocation
  bool doubles = true;           // otherwise the compiler emulates them on request
  bool pinnedAtomics = true;
  // It says that it reaches pageable memory, and objects to the slow copies that this allows.
  bool claimsPageableMemory = false;
  bool virtualMemory = true;
  bool mapsSystemMemory = true;
  bool floatAtomics = false;
  bool subgroups = false;  // of size 32, with SPV_INTEL_subgroups
  uint32_t timestampBits = 32;
  uint32_t maxGroupSize = 1024;
  uint32_t maxKernelGroupSize = 1024;  // as if every kernel needed many registers
  uint32_t ipVersion = 20 << 22;       // Xe2
  uint32_t residentGroups = kSubSlices;
  uint32_t argumentBytes = 1024;
  size_t maxFillPatternBytes = 4;  // on compute engines; copy engines take one byte
};

const Profile& profile();

}  // namespace ze_sim
