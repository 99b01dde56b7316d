// The macros that launch kernels and name their dynamic shared memory.
#pragma once

#define HIP_KERNEL_NAME(...) __VA_ARGS__

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

// The second macro lets HIP_KERNEL_NAME's commas pass through the first.
#define hipLaunchKernelGGL(kernel, ...) __CHIP_LAUNCH((kernel), __VA_ARGS__)
#define __CHIP_LAUNCH(kernel, blocks, threads, sharedBytes, stream, ...)   \
  do {                                                                     \
    kernel<<<(blocks), (threads), (sharedBytes), (stream)>>>(__VA_ARGS__); \
  } while (0)
