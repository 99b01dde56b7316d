// Turns HIP's native handles into SYCL's objects and back, for each of SYCL's two backends.
#pragma once

#include <hip/chip_native.h>
#include <level_zero/ze_api.h>

#include <sycl/ext/oneapi/backend/level_zero.hpp>
#include <sycl/sycl.hpp>

constexpr sycl::backend kOpenCl = sycl::backend::opencl;
constexpr sycl::backend kLevelZero = sycl::backend::ext_oneapi_level_zero;

// A SYCL queue on a stream's queue or list, which stays HIP's.
inline sycl::queue syclQueueOn(const chipNativeDevice& native, void* queue) {
  if (native.api == chipNativeApiOpenCL) {
    const auto context = sycl::make_context<kOpenCl>(static_cast<cl_context>(native.context));
    return sycl::make_queue<kOpenCl>(static_cast<cl_command_queue>(queue), context);
  }
  constexpr auto kKeep = sycl::ext::oneapi::level_zero::ownership::keep;
  const auto device = sycl::make_device<kLevelZero>(static_cast<ze_device_handle_t>(native.device));
  const auto context = sycl::make_context<kLevelZero>(
      {static_cast<ze_context_handle_t>(native.context), {device}, kKeep});
  return sycl::make_queue<kLevelZero>({static_cast<ze_command_list_handle_t>(queue), device, kKeep,
                                       sycl::property::queue::in_order()},
                                      context);
}

// Under OpenCL, each handle below comes with a reference, which lasts until this program ends.

template <sycl::backend Backend>
chipNativeDevice nativeDeviceOf(const sycl::device& device, const sycl::context& context) {
  return {Backend == kOpenCl ? chipNativeApiOpenCL : chipNativeApiLevelZero,
          sycl::get_native<Backend>(device.get_platform()), sycl::get_native<Backend>(device),
          sycl::get_native<Backend>(context)};
}

inline chipNativeDevice nativeDeviceOf(const sycl::device& device, const sycl::context& context) {
  return device.get_backend() == kOpenCl ? nativeDeviceOf<kOpenCl>(device, context)
                                         : nativeDeviceOf<kLevelZero>(device, context);
}

// The queue must be in order and, under Level Zero, have an immediate list.
inline void* nativeQueueOf(const sycl::queue& queue) {
  if (queue.get_backend() == kOpenCl) return sycl::get_native<kOpenCl>(queue);
  return std::get<ze_command_list_handle_t>(sycl::get_native<kLevelZero>(queue));
}
