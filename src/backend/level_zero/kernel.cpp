#include "backend/level_zero/kernel.h"

#include "support/error.h"
#include "support/text.h"

namespace chip::backend::level_zero {

using code::Passing;

void ZeKernel::checkBlock(const Launch& launch) const {
  const auto [x, y, z] = launch.blockThreads;
  const uint64_t threads = uint64_t{x} * y * z;
  if (threads <= info().maxBlockThreads) return;
  throw Error(
      Failure::OutOfResources,
      concat("a block of ", module_.request().entryPoint, " needs ", threads, " threads, and ",
             context_.device.info.name, " allows it ", info().maxBlockThreads));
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
