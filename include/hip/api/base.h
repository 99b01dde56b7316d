// What every part of the host API uses: handles, dim3 and the macros that declare calls.
#pragma once

#include <hip/api/per_thread_names.h>
#include <hip/hip_common.h>
#include <hip/hip_version.h>
#include <hip/host_defines.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define __HIP_DEFAULT(value) = value
#define __HIP_BEGIN_API _Pragma("GCC visibility push(default)") extern "C" {
#define __HIP_END_API \
  }                   \
  _Pragma("GCC visibility pop")
#else
#define __HIP_DEFAULT(value)
#define __HIP_BEGIN_API _Pragma("GCC visibility push(default)")
#define __HIP_END_API _Pragma("GCC visibility pop")
#endif

#define HIP_SYMBOL(symbol) symbol

typedef int hipDevice_t;
typedef struct ihipCtx_t* hipCtx_t;
typedef struct ihipStream_t* hipStream_t;
typedef struct ihipEvent_t* hipEvent_t;
typedef struct ihipModule_t* hipModule_t;
typedef struct ihipModuleSymbol_t* hipFunction_t;
typedef struct ihipMemPoolHandle_t* hipMemPool_t;
typedef struct ihipGraph* hipGraph_t;
typedef struct hipGraphNode* hipGraphNode_t;
typedef struct hipGraphExec* hipGraphExec_t;
typedef struct hipUserObject* hipUserObject_t;

typedef void (*hipHostFn_t)(void* userData);

typedef struct dim3 {
  uint32_t x;
  uint32_t y;
  uint32_t z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(uint32_t width = 1, uint32_t height = 1, uint32_t depth = 1)
      : x(width), y(height), z(depth) {}
#endif
} dim3;
