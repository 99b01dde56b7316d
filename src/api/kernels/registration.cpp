// What Clang's start-up and shut-down code calls to register a program's device code.
#include "api/call.h"
#include "core/devices/lifetime.h"
#include "core/kernels/amd_identity.h"
#include "core/kernels/registry.h"

struct FatBinaryWrapper {
  uint32_t magic;
  uint32_t version;
  const void* bundle;
  void* unused;
};

__HIP_BEGIN_API

FatBinary* __hipRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  FatBinary* binary = nullptr;
  release([&] { binary = registerFatBinary(at(wrapper).bundle); });
  return binary;
}

// At exit the code stays, for destructors and threads that have yet to use it.
void __hipUnregisterFatBinary(FatBinary* binary) {
  if (!processIsExiting()) release([&] { unregisterFatBinary(&at(binary)); });
}

// hip/api/amd_target.h calls these two.
void __hipRegisterAmdTarget(const char* name, int waveSize) {
  release([&] { registerAmdTarget(&at(name), waveSize); });
}

void __hipUnregisterAmdTarget(const char* name) {
  if (!processIsExiting()) release([&] { unregisterAmdTarget(name); });
}

void __hipRegisterFunction(FatBinary* binary, const void* hostAddress, char*, const char* name,
                           unsigned, void*, void*, dim3*, dim3*, int*) {
  release([&] { registerFunction(&at(binary), hostAddress, name); });
}

void __hipRegisterVar(FatBinary* binary, void* hostAddress, char*, char* name, int, size_t, int,
                      int) {
  release([&] { registerVariable(&at(binary), hostAddress, name); });
}

void __hipRegisterTexture(FatBinary* binary, void* hostAddress, char*, char* name, int, int, int) {
  release([&] { registerVariable(&at(binary), hostAddress, name); });
}

void __hipRegisterSurface(FatBinary* binary, void* hostAddress, char*, char* name, int, int) {
  release([&] { registerVariable(&at(binary), hostAddress, name); });
}

void __hipRegisterManagedVar(FatBinary* binary, void** address, void* initialValue,
                             const char* name, size_t bytes, unsigned alignment) {
  *address = initialValue;
  const hipError_t code = release([&] {
    *address = registerManagedVariable(&at(binary), initialValue, name, bytes, alignment);
  });
  if (code)
    log(LogLevel::Error, "cannot place the managed variable ", demangled(name), ": ",
        hipGetErrorString(code));
}

__HIP_END_API
