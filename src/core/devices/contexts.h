// Each thread's current device and stack of contexts. As in AMD's HIP, a context is only a name
// for a device, which owns everything. A null entry, or an empty stack, stands for the primary
// context of the thread's device.
#pragma once

#include "core/devices/device.h"

namespace chip::core {

hipCtx_t primaryContextOf(const Device& device);
hipCtx_t currentContext();
int ordinalOf(hipCtx_t context);
void pushContext(hipCtx_t context);
void popContext();

// Devices and contexts take the same flags.
unsigned checkedDeviceFlags(unsigned flags);

// Also pushes it.
hipCtx_t createContext(Device& device, unsigned flags);

void destroyContext(hipCtx_t context);

// Replaces the top of the stack. Null pops it.
void setCurrentContext(hipCtx_t context);

// Whether the thread has pushed a context or chosen a device.
bool hasCurrentContext();

unsigned currentContextFlags();

// As hipSetDevice.
void setCurrentDevice(const Device& device);

// The device that this thread uses until it chooses one.
void setDefaultDevice(int ordinal);

}  // namespace chip::core
