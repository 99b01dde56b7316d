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
// The process cannot exit during a driver's build, so none may be long, unless it can be stopped.
constexpr uint32_t kMostInstructions = 5000, kMostStoppableInstructions = 30000;
// The program waits for its smallest kernels, up to this many in all.
constexpr size_t kMostAwaitedInstructions = 8000;
constexpr std::chrono::seconds kLongestWait(1);
constexpr std::chrono::milliseconds kLongestWaitForLoads(5);
// Enough for a small variant that an earlier run had no time for.
constexpr std::chrono::milliseconds kLongestWaitForVariants(100);

// Its promise is fulfilled when the last of the jobs that share it has ended.
struct Stage {
  ~Stage() { end.set_value(); }
  std::promise<void>& end;
};

struct Progress {
  explicit Progress(Device&) {}
  std::atomic_flag hasStarted;
  std::atomic_flag hasWaited;
  std::atomic_flag hasBuiltAll;
  std::promise<void> kernelsBuilt, variantsBuilt;
  std::string key;  // set before kernelsBuilt is
};

using Functions = std::vector<std::shared_ptr<Function>>;

std::string keyOfProgram(const Device& device, const Functions& functions) {
  std::set<std::string> kernels;
  for (const auto& function : functions) kernels.insert(function->description().hash);
  std::string key =
      concat("built ahead ", code::specialiserIdentity(), device.info().buildIdentity);
  for (const std::string& hash : kernels) key += hash;
  return key;
}

// What the program's first run has left unbuilt, it is unlikely ever to launch.
bool noteRun(const std::string& key) {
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
  if (coresAreOversubscribed(runningBackgroundJobs() - 1) ||
      (!mayBuild && !isCached(device, function, variant)))
    return false;
  const bool isLong = function.description().instructions > kMostInstructions;
  const BuiltKernel* general =
      function.tryToBuild(device, variant, {.stop = stop, .mustBeStoppable = isLong});
  return general && general->isTunable;
}

}  // namespace

void startBuildingAhead(Device& device) {
  auto& progress = perDevice<Progress>(device);
  if (progress.hasStarted.test() || progress.hasStarted.test_and_set()) return;
  const auto kernels = std::make_shared<Stage>(progress.kernelsBuilt);
  auto variants = std::make_shared<Stage>(progress.variantsBuilt);
  // The memory checker launches other variants, and a dump should have only those that run.
  if (diagnostics().checksMemory || !readSetting(Setting::DumpSpirv).value_or("").empty()) return;
  Functions functions = allFunctionsIfAtMost(kMostKernels);
  if (buildsHoldUpDevice(device)) std::ranges::sort(functions, {}, instructionsOf);
  progress.key = keyOfProgram(device, functions);
  const bool isFirstRun = !functions.empty() && noteRun(progress.key);
  // A first run remembers no variants, and must not wait for the jobs that would look for them.
  if (isFirstRun) variants = nullptr;
  const uint32_t mostInstructions =
      buildsHoldUpDevice(device) ? kMostStoppableInstructions : kMostInstructions;
  size_t instructions = 0;
  for (const auto& function : functions) {
    instructions += instructionsOf(function);
    const bool mayBuild = isFirstRun && instructionsOf(function) <= mostInstructions;
    const bool isAwaited = !isFirstRun || (instructionsOf(function) <= kMostInstructions &&
                                           instructions <= kMostAwaitedInstructions);
    runInBackground(
        [=, &device, stage = isAwaited ? kernels : nullptr](const std::stop_token& stop) {
          if (!buildGeneral(device, *function, mayBuild, stop)) return;
          runInBackground([&device, function, variants](const std::stop_token& stop) {
            function->tunerFor(device).buildRemembered(stop);
          });
        });
  }
}

void awaitBuildsAhead(Device& device) {
  if (!buildsHoldUpDevice(device)) return;
  auto& progress = perDevice<Progress>(device);
  if (progress.hasWaited.test() || progress.hasWaited.test_and_set()) return;
  if (progress.kernelsBuilt.get_future().wait_for(kLongestWait) != std::future_status::ready)
    return;
  // Variants that have taken too long once may never be ready, so only cached ones are then
  // awaited.
  constexpr std::string_view kInVain = "waited in vain";
  const std::future<void> variants = progress.variantsBuilt.get_future();
  if (variants.wait_for(kLongestWaitForLoads) == std::future_status::ready ||
      diskCache().load(progress.key) == kInVain)
    return;
  if (variants.wait_for(kLongestWaitForVariants) != std::future_status::ready)
    diskCache().store(progress.key, kInVain);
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
