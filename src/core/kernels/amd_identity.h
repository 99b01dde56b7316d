// Which AMD chip the devices report, in a process with code that was built for one.
#pragma once

#include "code/amd_target.h"

namespace chip::core {

// Each file that was built for a chip calls these. `name` lies in its program or shared library.
void registerAmdTarget(const char* name, int waveSize);
void unregisterAmdTarget(const char* name);

// Defined by the registry: the device code of every file that has any.
std::vector<const void*> registeredBundles();

// Whether any loaded file was built for a chip, and so may count on what only AMD's GPUs allow.
bool hasAmdCode();

// The chip that the program or shared library at this address sees: its own, if it names one; none,
// if it has kernels and names none; and otherwise the first that was loaded.
std::optional<code::AmdTarget> amdTargetSeenBy(const void* caller);

}  // namespace chip::core
