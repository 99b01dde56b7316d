#include "tools/platform_macros.h"

#include "support/split.h"

namespace chip::tools {

Arguments chipMacros(const code::AmdTarget& target) {
  Arguments options{"-U__SPIRV__", "-U__SPIRV64__", "-D__AMD__", "-D__AMDGPU__", "-D__AMDGCN__",
                    concat("-D__AMDGCN_WAVEFRONT_SIZE=", target.waveSize),
                    concat("-D__AMDGCN_WAVEFRONT_SIZE__=", target.waveSize),
                    // Our headers read only these two, which no program defines for itself.
                    concat("-D__CHIP_AMD_TARGET=", std::quoted(target.id)),
                    concat("-D__CHIP_WARP_SIZE=", target.waveSize)};

  const auto defineForDevice = [&](const auto&... parts) {
    append(options, {"-Xarch_device", concat("-D__", parts...)});
  };
  std::string processor = target.processor;
  std::ranges::replace(processor, '-', '_');
  defineForDevice(processor, "__");
  defineForDevice("GFX", target.major, "__");
  defineForDevice("amdgcn_processor__=", std::quoted(target.processor));
  defineForDevice("amdgcn_target_id__=", std::quoted(target.id));
  for (const std::string& feature : split(target.id, ':')) {
    if (feature == target.processor) continue;
    defineForDevice("amdgcn_feature_", feature.substr(0, feature.size() - 1),
                    "__=", int(feature.ends_with('+')));
  }
  return options;
}

}  // namespace chip::tools
