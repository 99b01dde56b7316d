#include "core/kernels/build_ahead.h"

#include <algorithm>
#include <future>
#include <set>

#include "code/specialise.h"
#include "core/devices/per_device.h"
#include "core/diagnostics/options.h"
#include "core/kernels/background.h"
#include "core/kernels/registry.h"
#include "core/kernels/tuning/tuner.h"
#include "core/streams/build_turns.h"
#include "support/cores.h"
#include "support/settings.h"

namespace chip::core {
namespace {

// A program with more would build many that it never launches.
constexpr size_t kMostKernels = 48;
// The process cannot exit during a driver's build, so none may be long.
constexpr uint32_t kMostInstructions = 5000;
// Where builds hold the device up, those that no launch may need get about half a second in all.
constexpr size_t kMostHoldingInstructions = 8000;
constexpr std::chrono::seconds kLongestWait(1);
// Enough for a small variant that an earlier run had no time for.
constexpr std::chrono::milliseconds kLongestWaitForVariants(100);

// Its promise is fulfilled when the last of the jobs that share it has ended.
struct Stage {
  ~Stage() { end.set_value(); }
  std::promise<void> end;
};

struct Progress {
  explicit Progress(Device&) {}
  std::atomic_flag hasStarted;
  std::atomic_flag hasBuiltAll;
  std::future<void> kernels, variants;
};

using Functions = std::vector<std::shared_ptr<Function>>;

// What the program's first run has left unbuilt, it is unlikely ever to launch.
bool noteRun(const Device& device, const Functions& functions) {
  std::set<std::string> kernels;
  for (const auto& function : functions) kernels.insert(function->description().hash);
  std::string key =
      concat("built ahead ", code::specialiserIdentity(), device.info().buildIdentity);
  for (const std::string& hash : kernels) key += hash;
  if (diskCache().load(key)) return false;
  diskCache().store(key, "yes");
  return true;
}

uint32_t instructionsOf(const std::shared_ptr<Function>& function) {
  return function->description().instructions;
}

// Returns whether it may have tuned variants.
bool buildGeneral(Device& device, Function& function, bool mayBuild, const std::stop_token& stop) {
  const code::Variant variant = function.plainVariantFor(device);
  if (coresAreOversubscribed() || (!mayBuild && !isCached(device, function, variant))) return false;
  const BuiltKernel* general = function.tryToBuild(device, variant, {.stop = stop});
  return general && general->isTunable;
}

}  // namespace

bool startBuildingAhead(Device& device) {
  auto& progress = perDevice<Progress>(device);
  if (progress.hasStarted.test() || progress.hasStarted.test_and_set()) return false;
  // The memory checker launches other variants, and a dump should have only those that run.
  if (diagnostics().checksMemory || !readSetting(Setting::DumpSpirv).value_or("").empty())
    return false;
  const auto kernels = std::make_shared<Stage>(), variants = std::make_shared<Stage>();
  progress.kernels = kernels->end.get_future();
  progress.variants = variants->end.get_future();
  Functions functions = allFunctionsIfAtMost(kMostKernels);
  if (buildsHoldUpDevice(device)) std::ranges::sort(functions, {}, instructionsOf);
  const bool isFirstRun = !functions.empty() && noteRun(device, functions);
  size_t holding = 0;
  for (const auto& function : functions) {
    if (buildsHoldUpDevice(device)) holding += instructionsOf(function);
    const bool mayBuild = isFirstRun && instructionsOf(function) <= kMostInstructions &&
                          holding <= kMostHoldingInstructions;
    runInBackground([=, &device, kernels = kernels](const std::stop_token& stop) {
      if (!buildGeneral(device, *function, mayBuild, stop)) return;
      runInBackground([&device, function, variants](const std::stop_token& stop) {
        function->tunerFor(device).buildRemembered(stop);
      });
    });
  }
  return true;
}

void awaitBuildsAhead(Device& device) {
  if (!buildsHoldUpDevice(device)) return;
  const auto& progress = perDevice<Progress>(device);
  if (progress.kernels.wait_for(kLongestWait) == std::future_status::ready)
    progress.variants.wait_for(kLongestWaitForVariants);
}

void buildBeforeWaitingKernel(Device& device) {
  auto& progress = perDevice<Progress>(device);
  if (!buildsHoldUpDevice(device) || diagnostics().checksMemory || progress.hasBuiltAll.test())
    return;
  for (const auto& function : allFunctionsIfAtMost(kMostKernels)) {
    if (instructionsOf(function) <= kMostInstructions)
      function->tryToBuild(device, function->plainVariantFor(device));
  }
  progress.hasBuiltAll.test_and_set();
}

}  // namespace chip::core
