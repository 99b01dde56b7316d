#include "core/graphs/kernel_run.h"

#include <algorithm>
#include <utility>

#include "core/base/thread_state.h"
#include "core/diagnostics/options.h"
#include "core/kernels/module.h"
#include "core/memory/host_copies.h"
#include "core/memory/mirror.h"
#include "core/streams/build_turns.h"

namespace chip::core {
namespace {

std::optional<const BuiltKernel*> variantOf(const KernelOperation& kernel) {
  return finalTunedVariant(*kernel.device, *kernel.function, kernel.shape,
                           kernel.arguments.addresses());
}

}  // namespace

bool KernelRun::admits(const Device& device, const Operation& operation) {
  const auto* kernel = std::get_if<KernelOperation>(&operation);
  return kernel && kernel->device == &device && !diagnostics().watchesWork &&
         isRecordable(*kernel->device, *kernel->function, kernel->shape);
}

bool KernelRun::isBeingTuned(const Operation& operation) {
  return !variantOf(std::get<KernelOperation>(operation));
}

KernelRun::KernelRun(Device& device, std::span<const KernelOperation* const> kernels)
    : device_(device),
      generation_(device.generation()),
      size_(kernels.size()),
      lastKernel_(kernels.back()->function->internedName),
      recorded_{device.driver().startRecording()} {
  for (const KernelOperation* kernel : kernels) {
    mayWait_ |= kernel->function->description().hasWaits;
    modules_.insert(&kernel->function->module());
    recordLaunch(recorded_, device, *kernel->function, kernel->shape,
                 kernel->arguments.addresses());
    if (const BuiltKernel* tuned = variantOf(*kernel).value_or(nullptr))
      tuned_.emplace_back(kernel, tuned);
  }
}

// The arguments cannot change, but what they point to can be freed and allocated in another way.
bool KernelRun::assumptionsStillHold() {
  const uint64_t reuseCount = addressReuseCount();
  return std::exchange(reuseCount_, reuseCount) == reuseCount ||
         std::ranges::all_of(
             tuned_, [](const auto& node) { return variantOf(*node.first) == node.second; });
}

bool KernelRun::replay(Stream& stream) {
  if (!recorded_.recording || &stream.device() != &device_ || device_.generation() != generation_ ||
      Mirror::mayStandIn(device_))
    return false;
  for (const Module* module : modules_) module->requireLoaded();
  if (!assumptionsStillHold()) {
    recorded_.recording = nullptr;
    return false;
  }
  thisThread().lastKernel = lastKernel_;
  reconcileHostCopies();
  try {
    BuildTurns::submitKernel(stream, mayWait_, [&] {
      stream.submit([&](backend::Queue& queue) { queue.replay(*recorded_.recording); });
    });
    if (recorded_.counters) stream.keepUntilDone(recorded_.counters);
  } catch (const backend::PointerRefused&) {
    recorded_.recording =
        nullptr;  // an ordinary launch switches to a variant that takes the pointer
  }
  return recorded_.recording != nullptr;
}

}  // namespace chip::core
