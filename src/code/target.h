// What a driver can run, as far as that decides how a kernel is specialised for it.
#pragma once

#include <cstdint>
#include <string_view>

#include "code/launch_facts.h"

namespace chip::code {

// The blocks that one build of a kernel serves, where the driver does not see their shape.
struct BlockClass {
  // For vectors. Threads run 32 at a time, whatever the block's shape.
  bool inWarps = false;
  // blockDim.x is 1, so y takes its place.
  bool isColumn = false;
  // A power of two that divides blockDim.x.
  uint32_t widthFactor = 1;
  uint32_t maxThreads = 1024;
  // If not zero, what a block needs for variables that would overflow the driver's stack.
  uint64_t scratchBytes = 0;
  // For sub-groups.
  bool isOneRow = false;
};

// Each has a folder and a pipeline under llvm_passes/targets.
enum class TargetKind {
  Generic,   // any SPIR-V driver; warps exchange values through shared memory
  IntelGpu,  // has 32-wide sub-groups whose shuffles (SPV_INTEL_subgroups) are right under
             // divergence
  Cpu,       // has one address space, and runs a block as one work-item of SIMD code
  Nvidia,    // takes PTX
};

// As in a target's JSON: "generic", "intel-gpu", "cpu" or "nvidia".
std::string_view nameOf(TargetKind kind);

// What a backend has learnt of a device, as far as that decides its kind.
struct DeviceTraits {
  bool takesPtx = false;
  bool isCpu = false;
  bool hasIntelSubGroupsOf32 = false;
};
TargetKind targetKindOf(const DeviceTraits& device);

struct Target {
  TargetKind kind = TargetKind::Generic;

  // For NVIDIA's GPUs: 90 means sm_90.
  uint32_t nvidiaArchitecture = 0;

  // SPV_EXT_shader_atomic_float_add works on global and shared memory.
  bool floatAtomicAdd = false;
  bool doubleAtomicAdd = false;
  // The driver computes with halves, subnormal ones included.
  bool nativeHalves = false;
  // It has no fp64, and its compiler calls functions for it.
  bool emulatesDoubles = false;
  // Its native math functions are far less exact than a GPU's.
  bool coarseNativeMath = false;
  // How kernels can tell the time: by SPV_KHR_shader_clock, or by LLVM's intrinsic for an x86
  // processor's time-stamp counter.
  bool shaderClock = false;
  bool cycleCounter = false;
  // A CPU driver lets kernels import LLVM's masked loads and stores.
  bool maskedAccesses = true;

  // These six, and stackBytes, come from the Variant.
  BlockClass blocks;
  uint32_t folds = 1;
  bool boundsRegisters = false;
  bool hasSplitGrid = false;
  uint32_t pinnedRanges = 0;
  LaunchFacts facts = {};

  // hipLimitStackSize, for a kernel that recurses.
  uint64_t stackBytes = 0;
  // The most bytes of arguments that one kernel may take.
  uint32_t argumentBytes = 1024;
};

}  // namespace chip::code
