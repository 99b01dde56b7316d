// What a driver can run, as far as that decides how a kernel is specialised for it.
#pragma once

#include <cstdint>

namespace chip::code {

struct Target {
  // Nonzero for NVIDIA's driver, which takes PTX: 90 means sm_90. Zero means SPIR-V.
  uint32_t nvidiaArchitecture = 0;
  // The driver has 32-wide sub-groups whose shuffles (SPV_INTEL_subgroups) are right under
  // divergence. Without them, warps exchange values through shared memory.
  bool nativeWarps = false;
  // SPV_EXT_shader_atomic_float_add works on global and shared memory.
  bool floatAtomicAdd = false;
  bool doubleAtomicAdd = false;
  // The driver computes with halves, subnormal ones included.
  bool nativeHalves = false;
  // Its native math functions are far less exact than a GPU's.
  bool coarseNativeMath = false;
  // It forgets a negated floating-point value at a barrier.
  bool losesNegations = false;
  // How kernels can tell the time: by SPV_KHR_shader_clock, or by LLVM's intrinsic for an x86
  // processor's time-stamp counter.
  bool shaderClock = false;
  bool cycleCounter = false;
  // It runs a block as loops over its threads, as PoCL does, and saves what crosses a barrier.
  bool loopsOverThreads = false;
  // The most bytes of arguments that one kernel may take.
  uint32_t argumentBytes = 1024;
};

}  // namespace chip::code
