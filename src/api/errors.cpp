// Error codes and each thread's last error. These calls work at any time, even with no device.
#include <utility>

#include "api/call.h"
#include "core/base/thread_state.h"

namespace {

struct ErrorRow {
  hipError_t code;
  const char* name;
  const char* text;
};

#define CHIP_ERROR(code, text) {code, #code, text}
constexpr ErrorRow kErrors[] = {
    CHIP_ERROR(hipSuccess, "no error"),
    CHIP_ERROR(hipErrorInvalidValue, "invalid argument"),
    CHIP_ERROR(hipErrorOutOfMemory, "out of memory"),
    CHIP_ERROR(hipErrorNotInitialized, "initialization error"),
    CHIP_ERROR(hipErrorDeinitialized, "driver shutting down"),
    CHIP_ERROR(hipErrorProfilerDisabled, "the profiler is disabled"),
    CHIP_ERROR(hipErrorProfilerNotInitialized, "the profiler is not initialized"),
    CHIP_ERROR(hipErrorProfilerAlreadyStarted, "the profiler has already started"),
    CHIP_ERROR(hipErrorProfilerAlreadyStopped, "the profiler has already stopped"),
    CHIP_ERROR(hipErrorInvalidConfiguration, "invalid configuration argument"),
    CHIP_ERROR(hipErrorInvalidPitchValue, "invalid pitch argument"),
    CHIP_ERROR(hipErrorInvalidSymbol, "invalid device symbol"),
    CHIP_ERROR(hipErrorInvalidDevicePointer, "invalid device pointer"),
    CHIP_ERROR(hipErrorInvalidMemcpyDirection, "invalid copy direction"),
    CHIP_ERROR(hipErrorInsufficientDriver, "the driver is too old"),
    CHIP_ERROR(hipErrorMissingConfiguration, "the kernel launch has no configuration"),
    CHIP_ERROR(hipErrorPriorLaunchFailure, "an earlier launch failed"),
    CHIP_ERROR(hipErrorInvalidDeviceFunction, "invalid device function"),
    CHIP_ERROR(hipErrorNoDevice, "no usable device was found"),
    CHIP_ERROR(hipErrorInvalidDevice, "invalid device ordinal"),
    CHIP_ERROR(hipErrorInvalidImage, "the code object is damaged"),
    CHIP_ERROR(hipErrorInvalidContext, "invalid device context"),
    CHIP_ERROR(hipErrorContextAlreadyCurrent, "the context is already current"),
    CHIP_ERROR(hipErrorMapFailed, "mapping failed"),
    CHIP_ERROR(hipErrorUnmapFailed, "unmapping failed"),
    CHIP_ERROR(hipErrorArrayIsMapped, "the array is mapped"),
    CHIP_ERROR(hipErrorAlreadyMapped, "the resource is already mapped"),
    CHIP_ERROR(hipErrorNoBinaryForGpu, "the program has no code that this device can run"),
    CHIP_ERROR(hipErrorAlreadyAcquired, "the resource is already acquired"),
    CHIP_ERROR(hipErrorNotMapped, "the resource is not mapped"),
    CHIP_ERROR(hipErrorNotMappedAsArray, "the resource is not mapped as an array"),
    CHIP_ERROR(hipErrorNotMappedAsPointer, "the resource is not mapped as a pointer"),
    CHIP_ERROR(hipErrorECCNotCorrectable, "uncorrectable ECC error"),
    CHIP_ERROR(hipErrorUnsupportedLimit, "the limit is not supported"),
    CHIP_ERROR(hipErrorContextAlreadyInUse, "another thread is using the context"),
    CHIP_ERROR(hipErrorPeerAccessUnsupported, "these devices cannot access each other"),
    CHIP_ERROR(hipErrorInvalidKernelFile, "the kernel could not be built"),
    CHIP_ERROR(hipErrorInvalidGraphicsContext, "invalid graphics context"),
    CHIP_ERROR(hipErrorInvalidSource, "invalid kernel source"),
    CHIP_ERROR(hipErrorFileNotFound, "file not found"),
    CHIP_ERROR(hipErrorSharedObjectSymbolNotFound, "shared object symbol not found"),
    CHIP_ERROR(hipErrorSharedObjectInitFailed, "a shared object failed to initialize"),
    CHIP_ERROR(hipErrorOperatingSystem, "a call to the operating system failed"),
    CHIP_ERROR(hipErrorInvalidHandle, "invalid resource handle"),
    CHIP_ERROR(hipErrorIllegalState, "the operation is not possible in the present state"),
    CHIP_ERROR(hipErrorNotFound, "named symbol not found"),
    CHIP_ERROR(hipErrorNotReady, "device not ready"),
    CHIP_ERROR(hipErrorIllegalAddress, "a kernel used an illegal address"),
    CHIP_ERROR(hipErrorLaunchOutOfResources, "the launch needs more resources than the device has"),
    CHIP_ERROR(hipErrorLaunchTimeOut, "the launch timed out"),
    CHIP_ERROR(hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    CHIP_ERROR(hipErrorPeerAccessNotEnabled, "peer access is not enabled"),
    CHIP_ERROR(hipErrorSetOnActiveProcess, "this cannot be set while the device is active"),
    CHIP_ERROR(hipErrorContextIsDestroyed, "the context is destroyed"),
    CHIP_ERROR(hipErrorAssert, "device-side assert triggered"),
    CHIP_ERROR(hipErrorHostMemoryAlreadyRegistered, "part of the memory is already registered"),
    CHIP_ERROR(hipErrorHostMemoryNotRegistered, "the memory is not registered"),
    CHIP_ERROR(hipErrorLaunchFailure, "a kernel faulted or the device was lost"),
    CHIP_ERROR(hipErrorCooperativeLaunchTooLarge, "too many blocks for a cooperative launch"),
    CHIP_ERROR(hipErrorNotSupported, "operation not supported"),
    CHIP_ERROR(hipErrorStreamCaptureUnsupported,
               "the operation is not permitted during stream capture"),
    CHIP_ERROR(hipErrorStreamCaptureInvalidated, "an earlier error invalidated the capture"),
    CHIP_ERROR(hipErrorStreamCaptureMerge, "the operation would merge two captures"),
    CHIP_ERROR(hipErrorStreamCaptureUnmatched, "the capture did not begin on this stream"),
    CHIP_ERROR(hipErrorStreamCaptureUnjoined, "a forked stream has not joined the capture again"),
    CHIP_ERROR(hipErrorStreamCaptureIsolation, "the capture would depend on work outside it"),
    CHIP_ERROR(hipErrorStreamCaptureImplicit, "the null stream would depend on a capturing stream"),
    CHIP_ERROR(hipErrorCapturedEvent, "the event was last recorded in a capturing stream"),
    CHIP_ERROR(hipErrorStreamCaptureWrongThread, "another thread began the capture"),
    CHIP_ERROR(hipErrorGraphExecUpdateFailure, "the graph differs too much for an update"),
    CHIP_ERROR(hipErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    CHIP_ERROR(hipErrorInvalidTexture, "invalid texture"),
    CHIP_ERROR(hipErrorUnknown, "unknown error"),
    CHIP_ERROR(hipErrorRuntimeMemory, "a memory call in the runtime failed"),
    CHIP_ERROR(hipErrorRuntimeOther, "a call in the runtime failed"),
    CHIP_ERROR(hipErrorTbd, "unassigned error"),
};
#undef CHIP_ERROR

const ErrorRow& rowOf(hipError_t code) {
  for (const ErrorRow& row : kErrors) {
    if (row.code == code) return row;
  }
  return rowOf(hipErrorUnknown);
}

hipError_t giveText(hipError_t code, const char** result, const char* ErrorRow::* part) {
  if (!result) return hipErrorInvalidValue;
  *result = rowOf(code).*part;
  return rowOf(code).code == code ? hipSuccess : hipErrorInvalidValue;
}

}  // namespace

const char* hipGetErrorName(hipError_t code) { return rowOf(code).name; }

const char* hipGetErrorString(hipError_t code) { return rowOf(code).text; }

hipError_t hipDrvGetErrorName(hipError_t code, const char** name) {
  return giveText(code, name, &ErrorRow::name);
}

hipError_t hipDrvGetErrorString(hipError_t code, const char** text) {
  return giveText(code, text, &ErrorRow::text);
}

hipError_t hipPeekAtLastError() { return thisThread().lastError; }

hipError_t hipGetLastError() { return std::exchange(thisThread().lastError, hipSuccess); }

hipError_t hipExtGetLastError() { return hipGetLastError(); }
