// AMD's extended launches, which record events around a kernel.
#pragma once

#include <hip/hip_runtime_api.h>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

__HIP_BEGIN_API

// These two count the grid in threads, not blocks.
hipError_t hipExtModuleLaunchKernel(hipFunction_t function, uint32_t threadsX, uint32_t threadsY,
                                    uint32_t threadsZ, uint32_t blockX, uint32_t blockY,
                                    uint32_t blockZ, size_t sharedBytes, hipStream_t stream,
                                    void** arguments, void** extra,
                                    hipEvent_t start __HIP_DEFAULT(0),
                                    hipEvent_t stop __HIP_DEFAULT(0),
                                    uint32_t flags __HIP_DEFAULT(0));
hipError_t hipHccModuleLaunchKernel(hipFunction_t function, uint32_t threadsX, uint32_t threadsY,
                                    uint32_t threadsZ, uint32_t blockX, uint32_t blockY,
                                    uint32_t blockZ, size_t sharedBytes, hipStream_t stream,
                                    void** arguments, void** extra,
                                    hipEvent_t start __HIP_DEFAULT(0),
                                    hipEvent_t stop __HIP_DEFAULT(0));

__HIP_END_API

#ifdef __cplusplus
#include <type_traits>

// Calling it converts each argument to its parameter's type.
template <class... Parameters>
struct __hip_arguments_for {
  template <class Use>
  static void pass(Use use, Parameters... converted) {
    void* addresses[] = {(void*)&converted..., nullptr};
    use(addresses);
  }
};
template <class... Parameters>
__hip_arguments_for<Parameters...> __hip_arguments_of(void (*kernel)(Parameters...));

// The arguments choose the instance of a kernel that is a template or overloaded.
template <class... Arguments, class Kernel = void (*)(typename std::decay<Arguments>::type...)>
void hipExtLaunchKernelGGL(Kernel kernel, const dim3& grid, const dim3& block, uint32_t sharedBytes,
                           hipStream_t stream, hipEvent_t start, hipEvent_t stop, uint32_t flags,
                           Arguments&&... arguments) {
  const auto launch = [&](void** addresses) {
    hipExtLaunchKernel((const void*)kernel, grid, block, addresses, sharedBytes, stream, start,
                       stop, int(flags));
  };
  decltype(__hip_arguments_of(kernel))::pass(launch, arguments...);
}
#endif
