#include "core/kernels/build_ahead.h"

#include <future>
#include <set>

#include "code/specialise.h"
#include "core/devices/per_device.h"
#include "core/diagnostics/options.h"
#include "core/kernels/background.h"
#include "core/kernels/build_turns.h"
#include "core/kernels/registry.h"
#include "core/kernels/tuning/tuner.h"
#include "support/cores.h"
#include "support/settings.h"

namespace chip::core {
namespace {

// A program with more would build many that it never launches.
constexpr size_t kMostKernels = 48;
// The process cannot exit during a driver's build, so none may be long.
constexpr uint32_t kMostInstructions = 5000;
constexpr std::chrono::seconds kLongestWait(1);

struct Progress {
  explicit Progress(Device&) {}
  std::atomic_flag hasStarted;
  std::future<void> end;
};

// The threads share it. The last to let go of it fulfils the promise.
struct Work {
  ~Work() { end.set_value(); }
  std::vector<std::shared_ptr<Function>> functions = allFunctionsIfAtMost(kMostKernels);
  bool isFirstRun = false;
  std::atomic<size_t> next = 0;
  std::promise<void> end;
};

// What the program's first run has left unbuilt, it is unlikely ever to launch.
bool noteRun(const Device& device, const Work& work) {
  std::set<std::string> kernels;
  for (const auto& function : work.functions) kernels.insert(function->description().hash);
  std::string key =
      concat("built ahead ", code::specialiserIdentity(), device.info().buildIdentity);
  for (const std::string& hash : kernels) key += hash;
  if (diskCache().load(key)) return false;
  diskCache().store(key, "yes");
  return true;
}

void buildSome(Device& device, Work& work, const std::stop_token& stop) {
  while (!stop.stop_requested() && !coresAreOversubscribed()) {
    const size_t index = work.next++;
    if (index >= work.functions.size()) return;
    Function& function = *work.functions[index];
    const code::Variant variant = function.plainVariantFor(device);
    const bool mayBuild =
        work.isFirstRun && function.description().instructions <= kMostInstructions;
    if (!mayBuild && !isCached(device, function, variant)) continue;
    const BuiltKernel* general = function.tryToBuild(device, variant, {.stop = stop});
    if (general && general->isTunable) function.tunerFor(device).buildRemembered(stop);
  }
}

}  // namespace

bool startBuildingAhead(Device& device) {
  auto& progress = perDevice<Progress>(device);
  if (progress.hasStarted.test() || progress.hasStarted.test_and_set()) return false;
  // The memory checker launches other variants, and a dump should have only those that run.
  if (diagnostics().checksMemory || !readSetting(Setting::DumpSpirv).value_or("").empty())
    return false;
  const auto work = std::make_shared<Work>();
  progress.end = work->end.get_future();
  work->isFirstRun = !work->functions.empty() && noteRun(device, *work);
  for (size_t count = std::min(backgroundThreads(), work->functions.size()); count > 0; --count)
    runInBackground(
        [&device, work](const std::stop_token& stop) { buildSome(device, *work, stop); });
  return true;
}

void awaitBuildsAhead(Device& device) {
  if (buildsHoldUpDevice(device)) perDevice<Progress>(device).end.wait_for(kLongestWait);
}

}  // namespace chip::core
