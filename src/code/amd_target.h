// The AMD chips that a build may name, and that CHIP then stands in for. See docs/amd-targets.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chip::code {

struct AmdTarget {
  std::string id;         // as named: "gfx90a:xnack-"
  std::string processor;  // "gfx90a"
  int major = 0;
  int minor = 0;
  int waveSize = 0;
  // Every built-in that libraries use on this chip is there.
  bool isCoveredInFull = false;
};

// Takes a processor, with or without features. Nothing if the text is no such name.
std::optional<AmdTarget> parseAmdTarget(std::string_view id);

// The one that a build for all these stands in for: a 32-wide one if there is any, as those run
// fastest; then one that is covered in full; then the first.
std::optional<AmdTarget> preferredAmdTarget(const std::vector<AmdTarget>& targets);

// What `native` means and the enumerators print: from HCC_AMDGPU_TARGET, or else gfx1030.
AmdTarget detectedAmdTarget();

// Whether HIP_PLATFORM in the environment is "amd".
bool environmentAsksForAmd();

}  // namespace chip::code
