// The C++ forms of the API: typed pointers, symbols by reference and kernels by name.
#pragma once

#include <hip/api/copies.h>
#include <hip/api/launches.h>
#include <hip/api/memory.h>
#include <hip/api/modules.h>
#include <hip/api/pools.h>

#if defined(__cplusplus) && !defined(__HIP_NO_OVERLOADS)

#ifndef __HIP_DISABLE_CPP_FUNCTIONS__
template <class T>
hipError_t hipMalloc(T** pointer, size_t bytes) {
  return ::hipMalloc((void**)pointer, bytes);
}

template <class T>
hipError_t hipMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  return ::hipMallocPitch((void**)pointer, pitch, width, height);
}

template <class T>
hipError_t hipMallocManaged(T** pointer, size_t bytes, unsigned int flags = hipMemAttachGlobal) {
  return ::hipMallocManaged((void**)pointer, bytes, flags);
}

template <class T>
hipError_t hipHostMalloc(T** pointer, size_t bytes, unsigned int flags = hipHostMallocDefault) {
  return ::hipHostMalloc((void**)pointer, bytes, flags);
}

template <class T>
hipError_t hipHostAlloc(T** pointer, size_t bytes, unsigned int flags = hipHostAllocDefault) {
  return ::hipHostAlloc((void**)pointer, bytes, flags);
}

template <class T>
hipError_t hipExtHostAlloc(T** pointer, size_t bytes, unsigned int flags = hipHostAllocDefault) {
  return ::hipExtHostAlloc((void**)pointer, bytes, flags);
}

template <class T>
hipError_t hipMallocHost(T** pointer, size_t bytes) {
  return ::hipMallocHost((void**)pointer, bytes);
}
#endif

template <class T>
hipError_t hipHostGetDevicePointer(T** device, void* host, unsigned int flags) {
  return ::hipHostGetDevicePointer((void**)device, host, flags);
}

template <class T>
hipError_t hipMallocAsync(T** pointer, size_t bytes, hipStream_t stream) {
  return ::hipMallocAsync((void**)pointer, bytes, stream);
}

template <class T>
hipError_t hipMallocFromPoolAsync(T** pointer, size_t bytes, hipMemPool_t pool,
                                  hipStream_t stream) {
  return ::hipMallocFromPoolAsync((void**)pointer, bytes, pool, stream);
}

template <class T>
hipError_t hipMallocAsync(T** pointer, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return ::hipMallocFromPoolAsync((void**)pointer, bytes, pool, stream);
}

template <class T>
hipError_t hipGetSymbolAddress(void** pointer, const T& symbol) {
  return ::hipGetSymbolAddress(pointer, (const void*)&symbol);
}

template <class T>
hipError_t hipGetSymbolSize(size_t* bytes, const T& symbol) {
  return ::hipGetSymbolSize(bytes, (const void*)&symbol);
}

template <class T>
hipError_t hipMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return ::hipMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}

template <class T>
hipError_t hipMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                  size_t offset = 0, hipMemcpyKind kind = hipMemcpyHostToDevice,
                                  hipStream_t stream = 0) {
  return ::hipMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, stream);
}

template <class T>
hipError_t hipMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return ::hipMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}

template <class T>
hipError_t hipMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                    hipMemcpyKind kind = hipMemcpyDeviceToHost,
                                    hipStream_t stream = 0) {
  return ::hipMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, stream);
}

template <class... Parameters>
hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, void (*kernel)(Parameters...)) {
  return ::hipFuncGetAttributes(attributes, (const void*)kernel);
}

template <class... Parameters>
hipError_t hipFuncSetAttribute(void (*kernel)(Parameters...), hipFuncAttribute attribute,
                               int value) {
  return ::hipFuncSetAttribute((const void*)kernel, attribute, value);
}

template <class... Parameters>
hipError_t hipFuncSetCacheConfig(void (*kernel)(Parameters...), hipFuncCache_t config) {
  return ::hipFuncSetCacheConfig((const void*)kernel, config);
}

template <class Kernel>
hipError_t hipLaunchCooperativeKernel(Kernel kernel, dim3 grid, dim3 block, void** arguments,
                                      unsigned int sharedBytes = 0, hipStream_t stream = 0) {
  return ::hipLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, sharedBytes,
                                      stream);
}

template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int blockSize,
                                                        size_t dynamicSharedBytes) {
  return ::hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, blockSize,
                                                        dynamicSharedBytes);
}

template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel,
                                                                 int blockSize,
                                                                 size_t dynamicSharedBytes,
                                                                 unsigned int flags) {
  return ::hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, (const void*)kernel, blockSize, dynamicSharedBytes, flags);
}

template <class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, Kernel kernel,
                                             size_t dynamicSharedBytes = 0,
                                             int blockSizeLimit = 0) {
  return ::hipOccupancyMaxPotentialBlockSize(gridSize, blockSize, (const void*)kernel,
                                             dynamicSharedBytes, blockSizeLimit);
}

template <class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize, Kernel kernel,
                                                      size_t dynamicSharedBytes = 0,
                                                      int blockSizeLimit = 0,
                                                      unsigned int flags = 0) {
  if (flags > hipOccupancyDisableCachingOverride) return hipErrorInvalidValue;
  return ::hipOccupancyMaxPotentialBlockSize(gridSize, blockSize, (const void*)kernel,
                                             dynamicSharedBytes, blockSizeLimit);
}

// Each candidate is the best block size under a limit, given the shared memory of that limit.
template <class SharedBytesOfBlock, class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* gridSize, int* blockSize,
                                                                  Kernel kernel,
                                                                  SharedBytesOfBlock sharedBytesOf,
                                                                  int blockSizeLimit = 0,
                                                                  unsigned int flags = 0) {
  if (!gridSize || !blockSize || !kernel) return hipErrorInvalidValue;
  int largest = 0, unused = 0;
  hipError_t status = hipOccupancyMaxPotentialBlockSizeWithFlags(&unused, &largest, kernel, 0,
                                                                 blockSizeLimit, flags);
  *gridSize = *blockSize = 0;
  for (int limit = largest; status == hipSuccess && limit > 0; limit = (limit - 1) / 32 * 32) {
    int grid = 0, block = 0;
    status = hipOccupancyMaxPotentialBlockSize(&grid, &block, kernel, sharedBytesOf(limit), limit);
    if (block == limit && grid * block > *gridSize * *blockSize) {
      *gridSize = grid;
      *blockSize = block;
    }
  }
  return status;
}

template <class SharedBytesOfBlock, class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int* gridSize, int* blockSize,
                                                         Kernel kernel,
                                                         SharedBytesOfBlock sharedBytesOf,
                                                         int blockSizeLimit = 0) {
  return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, kernel,
                                                                sharedBytesOf, blockSizeLimit);
}

#endif
