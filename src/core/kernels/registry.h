// The kernels and variables that compiled programs register at start-up, by host address.
// Registering only records pointers; a code object is parsed when something in it is first used.
#pragma once

#include "core/kernels/module.h"

namespace chip::core {

struct FatBinary;

FatBinary* registerFatBinary(const void* bundle);
void registerFunction(FatBinary* binary, const void* hostAddress, const char* name);
void registerVariable(FatBinary* binary, const void* hostAddress, const char* name);
// Returns the variable's address, which is in ordinary memory if there is no device.
void* registerManagedVariable(FatBinary* binary, void* initialValue, const char* name, size_t bytes,
                              size_t alignment);
void unregisterFatBinary(FatBinary* binary);

// Takes no lock for a kernel that this thread has found before. Null if it is not a kernel.
Function* findFunction(const void* hostAddress);
// The same, but it also takes a hipFunction_t, and refuses with hipErrorInvalidDeviceFunction.
Function& functionAt(const void* hostAddress);

// The program's kernels that have code for CHIP; none if it registered more than `most`.
std::vector<std::shared_ptr<Function>> allFunctionsIfAtMost(size_t most);

// Refuses with hipErrorInvalidSymbol.
AllocationPtr variableAt(Device& device, const void* hostAddress);

// Gives those that live on this device their first values again.
void restoreManagedVariables(const Device& device);

}  // namespace chip::core
