#include "core/devices/failures.h"

#include <cxxabi.h>
#include <algorithm>

#include "core/base/thread_state.h"
#include "core/devices/device_list.h"
#include "core/diagnostics/options.h"
#include "support/error.h"

namespace chip::core {
namespace {

// Launches and builds name their device themselves.
std::string withDevice(const std::string& message) {
  const std::span<Device* const> all = devicesIfStarted();
  const auto isNamed = [&](Device* one) { return message.find(one->info().name) != message.npos; };
  if (all.empty() || std::ranges::any_of(all, isNamed)) return message;
  return concat(message, " (the current device is ", currentDevice().info().name, ')');
}

std::string adviceOnLostDevice() {
  const auto isIntelGpu = [](const Device* device) {
    return device->isOpen() && device->info().target.kind == code::TargetKind::IntelGpu;
  };
  if (std::ranges::none_of(devicesIfStarted(), isIntelGpu)) return "";
  return ". Linux also resets an Intel GPU whose kernel runs for some seconds: see "
         "docs/intel-gpus.md#long-kernels";
}

// Errors that the code alone explains are logged at Info level, which is hidden by default.
Refusal refusalOf(const Error& error) {
  switch (error.failure()) {
    case Failure::InvalidArgument:
      return {hipErrorInvalidValue, error.what()};
    case Failure::OutOfMemory:
      return {hipErrorOutOfMemory, error.what()};
    case Failure::InvalidCode:
      return {hipErrorInvalidImage, error.what()};
    case Failure::Unsupported:
      return {hipErrorNotSupported, error.what()};
    case Failure::OutOfResources:
      return {hipErrorLaunchOutOfResources, error.what(), LogLevel::Error};
    case Failure::NoCodeForDevice:
      return {hipErrorNoBinaryForGpu, error.what(), LogLevel::Error};
    case Failure::BuildFailed:
      return {hipErrorInvalidKernelFile, error.what(), LogLevel::Error};
    case Failure::IllegalAddress:
      return {hipErrorIllegalAddress, error.what(), LogLevel::Error};
    case Failure::DeviceLost:
      return {hipErrorLaunchFailure, withDevice(error.what()) + adviceOnLostDevice(),
              LogLevel::Error};
    case Failure::System:
      return {hipErrorOperatingSystem, error.what(), LogLevel::Error};
    case Failure::Driver:
      break;
  }
  return {hipErrorUnknown, withDevice(error.what()), LogLevel::Error};
}

Refusal currentRefusal() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const Error& error) {
    return refusalOf(error);
  } catch (const std::bad_alloc&) {
    return {hipErrorOutOfMemory};
  } catch (const std::exception& error) {
    return {hipErrorUnknown, error.what(), LogLevel::Error};
  } catch (const abi::__forced_unwind&) {
    throw;  // the thread is being cancelled
  } catch (...) {
    return {hipErrorUnknown, "an exception of unknown type", LogLevel::Error};
  }
}

}  // namespace

hipError_t reportException(const char* what) {
  const Refusal refusal = currentRefusal();
  if (!refusal.reason.empty()) log(refusal.level, what, ": ", refusal.reason);
  return refusal.code;
}

std::string adviceOnLostDevice() {
  const char* kernel = thisThread().lastKernel;
  if (!kernel) return {};
  return concat(
      "\n  The last kernel that this thread launched is ", kernel,
      diagnostics().launchesBlock ? "" : "\n  HIP_LAUNCH_BLOCKING=1 shows which launch is at fault",
      diagnostics().checksMemory ? "" : "\n  CHIP_CHECK=memory finds bad accesses");
}

}  // namespace chip::core
