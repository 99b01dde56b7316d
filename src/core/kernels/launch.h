// Checks a launch, packs its parameters and submits it.
#pragma once

#include <span>

#include "core/kernels/function.h"

namespace chip::core {

struct LaunchShape {
  dim3 grid;
  dim3 block;
  size_t sharedBytes = 0;
};

// What can be checked without building the kernel.
void checkShape(const Device& device, const Function& function, const LaunchShape& shape);

// `arguments` has the address of each argument.
void launch(Stream& stream, Function& function, const LaunchShape& shape, void* const* arguments);
// The same without the checks and records that diagnostics/launch.cpp adds.
void submitLaunch(Stream& stream, Function& function, const LaunchShape& shape,
                  void* const* arguments);

// Whether the launch would be the same every time, and needs nothing kept for it.
bool isRecordable(Device& device, Function& function, const LaunchShape& shape);
void recordLaunch(backend::Recording& recording, Device& device, Function& function,
                  const LaunchShape& shape, void* const* arguments);

// The address of each argument in a buffer that holds them as a struct would.
std::vector<void*> argumentsIn(const Function& function, std::span<std::byte> buffer);

// The same for HIP's other form: a list of HIP_LAUNCH_PARAM keys and values.
std::vector<void*> argumentsFromExtra(const Function& function, void* const* extra);

// How many blocks of this size one multiprocessor runs at once.
int residentBlocks(Device& device, Function& function, int blockThreads, size_t sharedBytes);

// Refuses a grid whose blocks cannot all run at once.
void checkCooperative(Device& device, Function& function, const LaunchShape& shape);

}  // namespace chip::core
