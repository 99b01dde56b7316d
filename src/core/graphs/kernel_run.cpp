#include "core/graphs/kernel_run.h"

#include "core/base/thread_state.h"
#include "core/diagnostics/options.h"
#include "core/kernels/module.h"
#include "core/memory/mirror.h"

namespace chip::core {

bool KernelRun::admits(const Device& device, const Operation& operation) {
  const auto* kernel = std::get_if<KernelOperation>(&operation);
  return kernel && kernel->device == &device && !diagnostics().watchesWork &&
         isRecordable(*kernel->device, *kernel->function, kernel->shape);
}

KernelRun::KernelRun(Device& device, std::span<const KernelOperation* const> kernels)
    : device_(device),
      generation_(device.generation()),
      size_(kernels.size()),
      lastKernel_(kernels.back()->function->internedName),
      recording_(device.driver().startRecording()) {
  for (const KernelOperation* kernel : kernels) {
    modules_.insert(&kernel->function->module());
    recordLaunch(*recording_, device, *kernel->function, kernel->shape,
                 kernel->arguments.addresses());
  }
}

bool KernelRun::replay(Stream& stream) {
  if (!recording_ || &stream.device() != &device_ || device_.generation() != generation_ ||
      Mirror::mayStandIn(device_))
    return false;
  for (const Module* module : modules_) module->requireLoaded();
  thisThread().lastKernel = lastKernel_;
  Mirror::reconcileAll();
  try {
    stream.submit([&](backend::Queue& queue) { queue.replay(*recording_); });
  } catch (const backend::PointerRefused&) {
    recording_ = nullptr;  // an ordinary launch switches to a variant that takes the pointer
  }
  return recording_ != nullptr;
}

}  // namespace chip::core
