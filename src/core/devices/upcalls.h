// The only calls from a lower layer of core to a higher one. Waiting for a device has effects on
// memory and on kernels' output, and the layers that wait are below those. dispatch/upcalls.cpp
// defines them all.
#pragma once

#include <chrono>

namespace chip::core {
class Device;
}

namespace chip::core::upcall {

// Prints what finished kernels have written with printf. A failed assertion, or a report from the
// memory checker, becomes the device's fault.
void collectKernelOutput(Device& device);

// See memory/host_copies.h.
void reconcileHostMemory();

// As in kernels/amd_identity.h.
bool hasAmdCode();

// Trims the device's memory pools to their release thresholds.
void trimPools(Device& device);

// For process exit. Ends the builds that no launch is waiting for.
void stopBackgroundBuilds();

// Takes no lock, so a forked child may ask.
bool mayHaveWork(Device& device);

// For process exit. Returns whether all the device's streams finished by the deadline.
bool drainBy(Device& device, std::chrono::steady_clock::time_point deadline);

}  // namespace chip::core::upcall
