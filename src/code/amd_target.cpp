#include "code/amd_target.h"

#include <algorithm>
#include <regex>

#include "support/environment.h"
#include "support/split.h"

namespace chip::code {
namespace {

struct Family {
  int major;
  int waveSize;
};
constexpr Family kFamilies[] = {{6, 64},  {7, 64},  {8, 64},  {9, 64},
                                {10, 32}, {11, 32}, {12, 32}, {13, 32}};

// The first is the default: it is 32 wide, and has no matrix instructions to emulate.
constexpr std::string_view kCoveredInFull[] = {"gfx1030", "gfx1100", "gfx90a", "gfx942"};

}  // namespace

std::optional<AmdTarget> parseAmdTarget(std::string_view id) {
  if (!id.starts_with("gfx")) return std::nullopt;
  // The version is a major number, a minor digit and a stepping; or "gfx10-3-generic".
  static const std::regex form(
      "(gfx([0-9]{1,2})(?:([0-9])[0-9a-f]|(?:-([0-9]))?-generic))(?::(?:xnack|sramecc)[+-])*");
  AmdTarget target{.id = std::string(id)};
  std::smatch parts;
  if (!std::regex_match(target.id, parts, form)) return std::nullopt;
  target.processor = parts[1];
  target.major = std::stoi(parts[2]);
  target.minor = std::stoi('0' + parts.str(3) + parts.str(4));
  const auto* family = std::ranges::find(kFamilies, target.major, &Family::major);
  if (family == std::end(kFamilies)) return std::nullopt;
  target.waveSize = family->waveSize;
  target.isCoveredInFull = std::ranges::count(kCoveredInFull, target.processor) > 0;
  return target;
}

std::optional<AmdTarget> preferredAmdTarget(const std::vector<AmdTarget>& targets) {
  if (targets.empty()) return std::nullopt;
  return std::ranges::min(targets, {}, [](const AmdTarget& target) {
    return std::pair(target.waveSize, !target.isCoveredInFull);
  });
}

AmdTarget detectedAmdTarget() {
  std::vector<AmdTarget> targets;
  for (const std::string& name : split(environmentVariable("HCC_AMDGPU_TARGET"), ','))
    if (const auto target = parseAmdTarget(name)) targets.push_back(*target);
  return preferredAmdTarget(targets).value_or(parseAmdTarget(kCoveredInFull[0]).value());
}

bool environmentAsksForAmd() { return environmentVariable("HIP_PLATFORM") == "amd"; }

}  // namespace chip::code
