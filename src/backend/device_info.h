// What a driver says about a device.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "code/target.h"

namespace chip::backend {

enum class Api { LevelZero, OpenCL };
enum class DeviceType { Gpu, Accelerator, Cpu };  // best first

struct PciAddress {
  uint32_t domain = 0;
  uint32_t bus = 0;
  uint32_t device = 0;
  bool operator==(const PciAddress&) const = default;
};

struct DeviceInfo {
  Api api = Api::OpenCL;
  DeviceType type = DeviceType::Cpu;
  std::string name;
  std::string platformName;
  std::string driverVersion;
  uint32_t vendorId = 0;
  std::array<uint8_t, 16> uuid{};
  std::optional<PciAddress> pci;
  bool integrated = false;
  bool errorCorrection = false;

  uint32_t multiprocessors = 0;
  uint32_t threadsPerMultiprocessor = 0;
  uint32_t registersPerBlock = 0;  // zero if unknown
  uint32_t clockKilohertz = 0;
  uint32_t wallClockKilohertz = 0;    // of wall_clock64; zero if it is the same clock
  uint32_t memoryClockKilohertz = 0;  // zero if unknown
  uint32_t memoryBusBits = 0;         // zero if unknown

  uint64_t memoryBytes = 0;
  uint64_t maxAllocationBytes = 0;
  uint64_t cacheBytes = 0;
  uint64_t sharedBytesPerBlock = 0;
  uint64_t dynamicSharedStep = 1;    // that the driver rounds dynamic shared memory up to
  uint64_t sharedBytesOfDriver = 0;  // that each resident block takes besides its own
  uint32_t maxBlockThreads = 0;
  std::array<uint32_t, 3> maxBlock{};
  std::array<uint32_t, 3> maxGrid{};
  bool takesLongerGrids = false;  // up to maxGrid[0] along any axis

  bool hasDoubles = false;  // if only by target.emulatesDoubles
  // See KernelDescription::hasDoubleMathInCalls.
  bool buildsDoubleMathInCalls = true;
  // Kernels may use atomics on Host memory.
  bool hasPinnedAtomics = true;
  // Kernel::residentBlocks has an answer; and that can be more than one.
  bool promisesResidentBlocks = false;
  bool launchesCooperatively = true;
  // Kernels can use ordinary host memory.
  bool reachesPageableMemory = false;
  // The host has the addresses of Device memory reserved, and faults on them.
  bool reservesDeviceAddresses = false;
  // While a command uses a Shared allocation, the host must not touch any part of it.
  bool migratesWholeAllocations = false;
  bool takesMemoryHints = false;  // Queue::hint has an effect
  // Other processes can open its memory: Device::sharing is not null.
  bool sharesMemory = false;

  code::Target target;
  // Everything besides the image that a binary depends on: device, driver and build options.
  std::string buildIdentity;
};

}  // namespace chip::backend
