// Modules, symbols, and what can be asked of a kernel.
#include <unistd.h>

#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/kernels/registry.h"
#include "core/launch/occupancy.h"
#include "support/files.h"

namespace {

void activeBlocks(int* blocks, Function& function, int blockThreads, size_t sharedBytes,
                  unsigned flags) {
  requireFlags(flags, hipOccupancyDisableCachingOverride);
  at(blocks) = residentBlocks(currentDevice(), function, blockThreads, sharedBytes);
}

void bestBlockSize(int* grid, int* block, Function& function, size_t sharedBytes, int limit,
                   unsigned flags) {
  require(grid && block && limit >= 0);
  requireFlags(flags, hipOccupancyDisableCachingOverride);
  const Occupancy best = bestOccupancy(currentDevice(), function, sharedBytes, limit);
  *grid = best.gridBlocks;
  *block = best.blockThreads;
}

}  // namespace

hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
  return call([&] {
    hipModule_t& result = cleared(module);
    require(path && *path);
    require(access(path, R_OK) == 0, hipErrorFileNotFound);
    result = ModuleHandles::add(Module::load(readFile(path)));
  });
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  return call([&] {
    hipModule_t& result = cleared(module);
    require(image);
    result = ModuleHandles::add(Module::load(std::string(code::CodeObject::bundleAt(image))));
  });
}

// As in AMD's HIP, the options are for NVIDIA's compiler and are ignored.
hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned, hipJitOption*,
                               void**) {
  const Alias alias;
  return hipModuleLoadData(module, image);
}

hipError_t hipModuleUnload(hipModule_t module) {
  return release([&] {
    const std::shared_ptr<Module> loaded = ModuleHandles::forget(module);
    require(loaded, module ? hipErrorNotFound : hipErrorInvalidHandle);
    releaseAfterQueuedWork(loaded->unload());
  });
}

hipError_t hipModuleGetFunction(hipFunction_t* handle, hipModule_t module, const char* name) {
  return call([&] {
    hipFunction_t& result = cleared(handle);
    require(name && *name);
    Function* function = ModuleHandles::get(module)->function(name);
    require(function, hipErrorNotFound);
    result = function->handle();
  });
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* bytes, hipModule_t module,
                              const char* name) {
  return call([&] {
    require(name && *name && (address || bytes));
    const AllocationPtr variable = ModuleHandles::get(module)->variable(currentDevice(), name);
    require(variable, hipErrorNotFound);
    setIfWanted(address, variable->start);
    setIfWanted(bytes, variable->bytes);
  });
}

hipError_t hipGetSymbolAddress(void** address, const void* symbol) {
  return call([&] { at(address) = variableAt(currentDevice(), symbol)->start; });
}

hipError_t hipGetSymbolSize(size_t* bytes, const void* symbol) {
  return call([&] { at(bytes) = variableAt(currentDevice(), symbol)->bytes; });
}

hipError_t hipGetFuncBySymbol(hipFunction_t* function, const void* kernel) {
  return call([&] { at(function) = functionAt(kernel).handle(); });
}

const char* hipKernelNameRefByPtr(const void* kernel, hipStream_t) {
  const char* name = nullptr;
  call([&] { name = functionAt(kernel).description().name.c_str(); });
  return name;
}

const char* hipKernelNameRef(const hipFunction_t function) {
  return hipKernelNameRefByPtr(function, nullptr);
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel) {
  return call([&] { at(attributes) = attributesOf(currentDevice(), functionAt(kernel)); });
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute,
                               hipFunction_t function) {
  return call([&] {
    require(value && static_cast<unsigned>(attribute) < HIP_FUNC_ATTRIBUTE_MAX);
    const hipFuncAttributes all = attributesOf(currentDevice(), *FunctionHandles::get(function));
    const int byAttribute[HIP_FUNC_ATTRIBUTE_MAX] = {all.maxThreadsPerBlock,
                                                     int(all.sharedSizeBytes),
                                                     int(all.constSizeBytes),
                                                     int(all.localSizeBytes),
                                                     all.numRegs,
                                                     all.ptxVersion,
                                                     all.binaryVersion,
                                                     all.cacheModeCA,
                                                     all.maxDynamicSharedSizeBytes,
                                                     all.preferredShmemCarveout};
    *value = byAttribute[attribute];
  });
}

hipError_t hipFuncSetAttribute(const void* kernel, hipFuncAttribute attribute, int value) {
  return call([&] {
    Function& function = functionAt(kernel);
    if (attribute == hipFuncAttributeMaxDynamicSharedMemorySize) {
      require(value >= 0 && size_t(value) <= dynamicSharedBytesLeft(currentDevice(), function));
      function.dynamicSharedLimit = value;
    } else {
      require(attribute == hipFuncAttributePreferredSharedMemoryCarveout && value >= -1 &&
              value <= 100);
      function.sharedCarveout = value;
    }
  });
}

// These two are hints, which no driver takes.
hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t config) {
  return call([&] {
    functionAt(kernel);
    require(static_cast<unsigned>(config) <= hipFuncCachePreferEqual);
  });
}

hipError_t hipFuncSetSharedMemConfig(const void* kernel, hipSharedMemConfig config) {
  return call([&] {
    functionAt(kernel);
    require(static_cast<unsigned>(config) <= hipSharedMemBankSizeEightByte);
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                 int blockThreads,
                                                                 size_t sharedBytes,
                                                                 unsigned flags) {
  return call([&] { activeBlocks(blocks, functionAt(kernel), blockThreads, sharedBytes, flags); });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                        int blockThreads, size_t sharedBytes) {
  return call([&] { activeBlocks(blocks, functionAt(kernel), blockThreads, sharedBytes, 0); });
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, hipFunction_t function, int blockThreads, size_t sharedBytes, unsigned flags) {
  return call([&] {
    activeBlocks(blocks, *FunctionHandles::get(function), blockThreads, sharedBytes, flags);
  });
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t function,
                                                              int blockThreads,
                                                              size_t sharedBytes) {
  const Alias alias;
  return hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, blockThreads,
                                                                     sharedBytes, 0);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* grid, int* block, const void* kernel,
                                             size_t sharedBytes, int limit) {
  return call([&] { bestBlockSize(grid, block, functionAt(kernel), sharedBytes, limit, 0); });
}

hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* grid, int* block,
                                                            hipFunction_t function,
                                                            size_t sharedBytes, int limit,
                                                            unsigned flags) {
  return call([&] {
    bestBlockSize(grid, block, *FunctionHandles::get(function), sharedBytes, limit, flags);
  });
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* grid, int* block, hipFunction_t function,
                                                   size_t sharedBytes, int limit) {
  const Alias alias;
  return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(grid, block, function, sharedBytes, limit,
                                                          0);
}
