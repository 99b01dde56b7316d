#include "core/kernels/build_ahead.h"

#include <algorithm>
#include <thread>

#include "core/diagnostics/options.h"
#include "core/kernels/registry.h"

namespace chip::core {
namespace {

// A program with more would wait for many that it never launches.
constexpr size_t kMostKernels = 48;

}  // namespace

void buildAhead(Device& device) {
  if (diagnostics().checksMemory) return;  // which launches other kernels
  if (device.info().target.kind != code::TargetKind::Nvidia || device.hasBuiltAhead.test_and_set())
    return;
  const std::vector<std::shared_ptr<Function>> functions = allFunctionsIfAtMost(kMostKernels);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < functions.size(); i = next++) functions[i]->tryToBuild(device);
  };
  // The caller's scope keeps the process from exiting until these have ended.
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 <
         std::min<size_t>(functions.size(), std::thread::hardware_concurrency()))
    helpers.emplace_back(work);
  work();
}

}  // namespace chip::core
