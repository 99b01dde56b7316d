#include "ze_sim/cpu_kernel.h"

#include "code/description_text.h"
#include "code/disk_cache.h"
#include "code/hash.h"
#include "code/specialise.h"
#include "code/spirv_cut.h"
#include "code/waiting.h"
#include "support/text.h"
#include "ze_sim/cpu_faults.h"
#include "ze_sim/scalar_bytes.h"
#include "ze_sim/warp_imports.h"

namespace ze_sim {
namespace {

using namespace chip;

std::string vectorise(std::string_view module, const code::KernelDescription& kernel,
                      const code::Target& target) {
  static const auto* const cache = new code::DiskCache(code::DiskCache::fromSettings());
  std::string input = kernel.usesWarps ? withWarpImports(module) : std::string(module);
  input = code::cutKernel(ScalarBytes().edit(input), kernel.name, kernel.name);
  const std::string key =
      concat("ze-sim ", code::hashOf(input), code::toText(target), code::specialiserIdentity());
  if (std::optional<std::string> image = cache->load(key)) return *image;
  std::string image = code::specialise(input, kernel, target).bytes;
  cache->store(key, image);
  return image;
}

}  // namespace

CpuKernel::CpuKernel(backend::Device& device, std::string_view module, KernelCode code)
    : device_(device),
      module_(module),
      code_(std::move(code)),
      mayWait_(code::mayWait(module)),
      plain_(device.build(avoidCpuFaults(module), {code_.description.name, code_.signature})) {}

backend::KernelInfo CpuKernel::info() const {
  backend::KernelInfo info = plain_->info();
  info.maxBlockThreads = std::max(info.maxBlockThreads, device_.info().maxBlockThreads);
  return info;
}

bool CpuKernel::driverCanRun(uint32_t threads, const code::BlockClass& blocks) const {
  // PoCL walks every call path, and copies the code between barriers many times.
  constexpr double kMostCallPaths = 10000;
  constexpr size_t kLargestWithBarriers = 64 << 10, kMostBarriers = 9;
  return !mayWait_ && blocks.scratchBytes == 0 && threads <= plain_->info().maxBlockThreads &&
         code_.callPaths <= kMostCallPaths && code_.barriers <= kMostBarriers &&
         !(code_.description.usesBarriers && module_.size() > kLargestWithBarriers);
}

void CpuKernel::launch(backend::Queue& queue, const backend::Launch& launch, uint64_t faults) {
  const auto& [x, y, z] = launch.blockThreads;
  code::Target target = device_.info().target;
  target.blocks = code::blockClassOf(code_.description, target, x, y, x * y * z);
  if (driverCanRun(x * y * z, target.blocks)) return queue.launch(*plain_, launch);

  const auto& [kernel, scratch] = vectorisedFor(target);
  std::vector values(launch.values, launch.values + code_.signature.parameters.size());
  values.insert(values.end(), {&x, &y, &z});
  if (scratch) values.push_back(&scratch->startIn(faults));
  queue.launch(*kernel, {launch.blocks, {1, 1, 1}, values.data(), launch.dynamicSharedBytes});
}

const CpuKernel::Vectorised& CpuKernel::vectorisedFor(const code::Target& target) {
  const std::lock_guard lock(mutex_);
  Vectorised& made = vectorised_[code::numberOf(target.blocks)];
  if (made.kernel) return made;
  backend::KernelRequest request{code_.description.name, code_.signature};
  request.mayWait = mayWait_;
  std::ranges::copy(code::signatureOf(code_.description, target).parameters,
                    std::back_inserter(request.signature.parameters));
  made.kernel = device_.build(vectorise(module_, code_.description, target), request);
  if (const uint64_t bytes = target.blocks.scratchBytes)
    made.scratch.emplace(device_.info().multiprocessors, bytes);
  return made;
}

}  // namespace ze_sim
