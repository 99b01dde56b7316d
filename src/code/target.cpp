#include "code/target.h"

#include <array>

namespace chip::code {

std::string_view nameOf(TargetKind kind) {
  constexpr std::array kNames{"generic", "intel-gpu", "cpu", "nvidia"};
  return kNames.at(static_cast<size_t>(kind));
}

TargetKind targetKindOf(const DeviceTraits& device) {
  if (device.takesPtx) return TargetKind::Nvidia;
  if (device.isCpu) return TargetKind::Cpu;
  return device.hasIntelSubGroupsOf32 ? TargetKind::IntelGpu : TargetKind::Generic;
}

}  // namespace chip::code
