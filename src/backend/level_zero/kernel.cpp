#include "backend/level_zero/kernel.h"

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace chip::backend::level_zero {

using code::Passing;

void ZeKernel::checkFits(const Launch& launch) const {
  const auto refuseOver = [&](uint64_t needed, uint64_t limit, const char* unit) {
    if (needed <= limit) return;
    throw Error(Failure::OutOfResources,
                concat("a block of ", module_.request().entryPoint, " needs ", needed, unit,
                       ", and ", context_.device.info.name, " allows it ", limit));
  };
  const auto [x, y, z] = launch.blockThreads;
  refuseOver(uint64_t{x} * y * z, info().maxBlockThreads, " threads");
  // A parameter for shared memory takes at least a byte.
  refuseOver(
      info().sharedBytes + std::max<uint32_t>(launch.dynamicSharedBytes, hasSharedParameter_),
      context_.device.info.sharedBytesPerBlock, " bytes of shared memory");
}

SavedLaunch::SavedLaunch(ZeKernel& kernel, const Launch& launch)
    : kernel_(kernel), launch_(launch) {
  kernel.checkPointers(launch);
  for (size_t index = 0; const code::Parameter& parameter : kernel.parameters()) {
    std::string& copy = copies_.emplace_back();
    if (parameter.passing != Passing::SharedMemory) {
      copy.assign(static_cast<const char*>(launch.values[index]),
                  parameter.passing == Passing::Pointer ? sizeof(void*) : parameter.size);
    }
    ++index;
  }
  for (const std::string& copy : copies_) values_.push_back(copy.data());
  launch_.values = values_.data();
}

}  // namespace chip::backend::level_zero
