// What every launch passes through on its way to submitLaunch.
#include "core/kernels/launch.h"

#include "core/diagnostics/host_pointers.h"
#include "core/diagnostics/memory_checker.h"
#include "core/diagnostics/traced_work.h"
#include "core/thread_state.h"
#include "support/crash_note.h"

namespace chip::core {
namespace {

// A CPU driver finishes compiling at the first launch, and a kernel's fault there is a signal.
std::shared_ptr<CrashNote> crashNoteFor(const Device& device, const char* kernel, bool isFirst) {
  if (device.info().type != backend::DeviceType::Cpu) return nullptr;
  if (!isFirst && !diagnostics().launchesBlock) return nullptr;
  return std::make_shared<CrashNote>(concat(
      "the kernel ", kernel, isFirst ? " was being compiled or first run" : " was running", " on ",
      device.info().name, "\n  CHIP_CHECK=memory finds bad accesses, and ",
      "CHIP_DUMP_SPIRV=FOLDER saves the kernel's SPIR-V for a report to the driver's makers"));
}

void launchWatched(Stream& stream, Function& function, const LaunchShape& shape,
                   void* const* arguments) {
  Device& device = stream.device();
  require(arguments || function.description().arguments.empty());
  checkShape(device, function, shape);
  const bool isFirst = !function.lastingName;
  if (isFirst) function.lastingName = lastingText(function.displayName());
  const char* name = thisThread().lastKernel = function.lastingName;

  std::optional<CheckedLaunch> checked;
  if (diagnostics().checksMemory) checked.emplace(device, function, shape, arguments);
  Function& kernel = checked ? checked->function() : function;
  kernel.builtFor(device, shape.block);  // which is not the kernel's time
  const std::shared_ptr<CrashNote> note = crashNoteFor(device, name, isFirst);
  {
    const TracedWork traced(stream, name, shape);
    submitLaunch(stream, kernel, shape, checked ? checked->arguments() : arguments);
  }
  if (checked) checked->keepUntilDone(stream);
  if (diagnostics().launchesBlock) {
    stream.drain();
    device.concludeWait();
  } else if (note) {
    note->handOver();
    stream.keepUntilDone(note);
  }
}

}  // namespace

void launch(Stream& stream, Function& function, const LaunchShape& shape, void* const* arguments) {
  refuseHostPointers(stream.device(), function, arguments);
  const char* name = function.lastingName.load(std::memory_order_acquire);
  if (!name || diagnostics().watchesWork) [[unlikely]]
    return launchWatched(stream, function, shape, arguments);
  thisThread().lastKernel = name;
  submitLaunch(stream, function, shape, arguments);
}

}  // namespace chip::core
