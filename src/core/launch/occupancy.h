// A kernel's resource use, and how many of its blocks a device holds.
#pragma once

#include "core/kernels/launch_shape.h"

namespace chip::core {

struct Occupancy {
  int gridBlocks = 0;
  int blockThreads = 0;
};

// What a launch may ask for. It may build the kernel.
size_t dynamicSharedBytesLeft(Device& device, Function& function);

// How many blocks of this size one multiprocessor runs at once.
int residentBlocks(Device& device, Function& function, int blockThreads, size_t sharedBytes);

// Refuses a grid whose blocks cannot all run at once.
void checkCooperative(Device& device, Function& function, const LaunchShape& shape);

// The block size, up to `limit` if that is not zero, that keeps the most threads resident.
Occupancy bestOccupancy(Device& device, Function& function, size_t sharedBytes, int limit);

hipFuncAttributes attributesOf(Device& device, Function& function);

}  // namespace chip::core
