#include "code/signature.h"

#include <catch2/catch_test_macros.hpp>

namespace chip::code {
namespace {

using Source = Parameter::Source;
using Kind = Argument::Kind;

std::vector<Source> sourcesOf(const KernelDescription& kernel, const Target& target) {
  std::vector<Source> sources;
  for (const Parameter& parameter : signatureOf(kernel, target).parameters)
    sources.push_back(parameter.source);
  return sources;
}

TEST_CASE("The largest arguments are spilled, and only until the rest fit") {
  const KernelDescription kernel{.arguments = {{Kind::Struct, 1016, 8}, {Kind::Struct, 2000, 8}}};
  CHECK(sourcesOf(kernel, {.argumentBytes = 3016}) ==
        std::vector{Source::Argument, Source::Argument});
  CHECK(sourcesOf(kernel, {.argumentBytes = 1024}) ==
        std::vector{Source::Argument, Source::SpilledArgument});
  CHECK(sourcesOf(kernel, {.argumentBytes = 1023}) == std::vector(2, Source::SpilledArgument));
}

TEST_CASE("Only native warps need a flat block") {
  const KernelDescription kernel{.usesDynamicShared = true, .usesWarps = true};
  CHECK(sourcesOf(kernel, {.nativeWarps = true}) ==
        std::vector{Source::DynamicShared, Source::BlockWidth, Source::BlockHeight});
  CHECK_FALSE(signatureOf(kernel, {}).flatBlock);
  CHECK_FALSE(signatureOf(kernel, {.nvidiaArchitecture = 90}).flatBlock);
}

TEST_CASE("A kernel that needs no help goes to the driver as it is") {
  CHECK_FALSE(needsSpecialising({.hasLoops = true, .usesBarriers = true, .usesDoubles = true}, {}));
  CHECK(needsSpecialising({.usesBarriers = true, .hasDivergentBarriers = true}, {}));
}

}  // namespace
}  // namespace chip::code
