// CHIP's own functions, for programs that also use OpenCL or Level Zero, or a library built on
// them. docs/interop.md has the rules. Handles are void pointers, so this needs neither API's
// headers.
#pragma once

#include <hip/hip_runtime_api.h>

typedef enum chipNativeApi {
  chipNativeApiOpenCL = 1,
  chipNativeApiLevelZero = 2,
} chipNativeApi;

typedef struct chipNativeDevice {
  chipNativeApi api;
  void* platform;  // cl_platform_id, or ze_driver_handle_t
  void* device;    // cl_device_id, or ze_device_handle_t
  void* context;   // cl_context, or ze_context_handle_t
} chipNativeDevice;

__HIP_BEGIN_API

// What is behind HIP's objects. It stays HIP's: do not release it.

hipError_t chipDeviceGetNative(chipNativeDevice* native, int device);
// A cl_command_queue, or an immediate ze_command_list_handle_t. From now on, commands that the
// program puts there are part of the stream.
hipError_t chipStreamGetNative(void** queue, hipStream_t stream);
// A cl_event or ze_event_handle_t, good until the event is recorded again or destroyed.
hipError_t chipEventGetNative(void** nativeEvent, hipEvent_t event);

// HIP's objects from the program's, which stay the program's. All but the first are made on the
// current device, and must be of its context.

// Makes HIP work in this context, before anything else uses the device, and gives its number.
hipError_t chipDeviceAdoptNative(int* device, const chipNativeDevice* native);
// The flags are hipStreamCreateWithFlags's.
hipError_t chipStreamCreateFromNative(hipStream_t* stream, void* queue, unsigned int flags);
hipError_t chipEventCreateFromNative(hipEvent_t* event, void* nativeEvent);
// SVM or USM that the program allocated: hipMemoryTypeDevice, Host or Managed.
hipError_t chipMemRegisterNative(void* start, size_t bytes, hipMemoryType type);
// Waits for the device, as hipFree does.
hipError_t chipMemUnregisterNative(void* start);

__HIP_END_API
