// SPIR-V has no masked loads and no cycle counter, so CPU kernels import LLVM's intrinsics by name.
// No specification promises that a driver links those, so each driver is probed for them.
#pragma once

#include <array>

#include "code/description.h"
#include "core/devices/device.h"

namespace chip::core {

struct Intrinsic {
  const char* name;
  bool code::Target::* isUsable;
};

inline constexpr std::array kIntrinsics{
    Intrinsic{"llvm.masked", &code::Target::maskedAccesses},
    Intrinsic{"llvm.readcyclecounter", &code::Target::cycleCounter}};

// Turns off, in `target`, each intrinsic that the kernel may need and the driver lacks. An answer
// comes from the disk cache, or else from chip-probe, a child process, as a driver may abort.
void dropMissingIntrinsics(const Device& device, const code::KernelDescription& kernel,
                           code::Target& target);

// For chip-probe itself: takes the answer as given.
void assumeIntrinsic(const Device& device, const Intrinsic& intrinsic, bool isUsable);

}  // namespace chip::core
