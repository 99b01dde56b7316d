// How drivers differ, beyond what they say of themselves. Nothing else asks who made a driver.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "backend/device_info.h"

namespace chip::backend::opencl {

// What runs a CPU driver's commands; see cpu/thread_pool.h.
enum class ThreadPoolKind { Unknown, Pocl, Tbb };

struct Quirks {
  // It takes PTX as a binary, in place of SPIR-V.
  bool takesPtx = false;
  // A buffer never moves, and kernels reach it by its address without being told of it. For a
  // mapped one, even of CL_MEM_USE_HOST_PTR, that is the host's address.
  bool buffersHaveAddresses = false;
  // See nvidia_free_memory.h.
  bool reportsFreeMemoryByNvml = false;
  // CL_KERNEL_WORK_GROUP_SIZE is a fixed figure, below what a kernel can really be launched with.
  bool understatesBlockLimit = false;
  // If not zero, a kernel that takes shared memory as a parameter must have less than this in all.
  // One with only arrays can have more than the driver says.
  uint32_t sharedBytesWithParameter = 0;
  // What backend/intel_gpu.h says applies. It also has calls for cooperative kernels, allocates
  // past its stated limit on request, and notices a hang only while a thread waits.
  bool isIntelGpu = false;
  // Sub-group shuffles are right under divergence.
  bool divergentShuffles = false;
  // Commands start without clFlush, which would add a sixth to the cost of a launch or marker.
  bool startsUnflushed = false;
  // A marker's event completes only after the earlier commands of every queue. A barrier's and a
  // copy's are prompt, but a barrier's has no times.
  bool markersAwaitAllQueues = false;
  // OpenCL asks for a flush before another queue waits for a marker. These need none; the second
  // only for a timed one.
  bool markersNeedNoFlush = false;
  bool timedMarkersNeedNoFlush = false;
  // A short copy takes three times as long in a queue with profiling.
  bool profilingSlowsCopies = false;
  // The compiler rounds division correctly on request, even if the device does not advertise it.
  bool roundsDivision = false;
  // native_exp and its kin have only about 12 bits right.
  bool coarseNativeMath = false;
  // It runs a translator and a linker as child processes.
  bool compilesInChildren = false;
  // Its threads load each kernel with dlopen.
  bool loadsKernelsAsLibraries = false;
  // A thread that waits may run kernels meanwhile.
  bool waitersRunKernels = false;
  ThreadPoolKind threadPool = ThreadPoolKind::Unknown;
  // The rate of the device's kernel clock, if it is not that of the processor.
  uint32_t kernelClockKilohertz = 0;
  std::string_view buildOptions = "-cl-std=CL2.0";
};

Quirks quirksOf(std::string_view platformName, DeviceType type);

// What a driver's file name tells before it is loaded.
bool isNvidiaLibrary(const std::filesystem::path& library);
bool isCpuLibrary(const std::filesystem::path& library);

}  // namespace chip::backend::opencl
