#include "code/signature.h"

#include <catch2/catch_test_macros.hpp>

#include <map>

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
  CHECK(sourcesOf(kernel, {.kind = TargetKind::IntelGpu}) ==
        std::vector{Source::DynamicShared, Source::BlockWidth, Source::BlockHeight,
                    Source::BlockDepth});
  CHECK(signatureOf(kernel, {.kind = TargetKind::IntelGpu}).block == Signature::Block::Flat);
  CHECK(signatureOf(kernel, {}).block == Signature::Block::AsGiven);
  CHECK(signatureOf(kernel, {.kind = TargetKind::Nvidia, .nvidiaArchitecture = 90}).block ==
        Signature::Block::AsGiven);
}

TEST_CASE("A CPU runs as vectors only what its driver cannot be trusted with") {
  const Target cpu{.kind = TargetKind::Cpu};
  CHECK(runsAsVectors({.usesWarps = true}, cpu));
  CHECK(runsAsVectors({.hasLoops = true}, cpu));
  CHECK(runsAsVectors({.privateBytes = 4}, cpu));
  CHECK(runsAsVectors({.instructions = 18}, cpu));
  CHECK_FALSE(runsAsVectors({.instructions = 6}, cpu));
  CHECK_FALSE(needsSpecialising({.usesDoubles = true}, cpu));
}

TEST_CASE("Every block has a class that it fits, and a number for it") {
  for (const bool usesWarps : {false, true}) {
    std::map<size_t, std::pair<uint32_t, uint32_t>> numbered;
    for (uint32_t width = 1; width <= 1024; ++width) {
      const uint32_t threads = width % 3 == 0 ? width : 1024 / width * width;
      const BlockClass blocks = blockClassOf({.usesWarps = usesWarps, .usesBarriers = true},
                                             {.kind = TargetKind::Cpu}, width, 1, threads);
      REQUIRE(width % blocks.widthFactor == 0);
      REQUIRE(threads <= blocks.maxThreads);
      const std::pair key(blocks.widthFactor, blocks.maxThreads);
      REQUIRE(numbered.emplace(numberOf(blocks), key).first->second == key);
    }
  }
}

TEST_CASE("On a CPU, a block that is one thread wide is classed by its height") {
  const auto classOf = [](uint32_t width, uint32_t height) {
    return blockClassOf({.hasLoops = true}, {.kind = TargetKind::Cpu}, width, height,
                        width * height);
  };
  CHECK(classOf(1, 24).isColumn);
  CHECK(classOf(1, 24).widthFactor == 8);
  CHECK_FALSE(classOf(1, 7).isColumn);
  CHECK_FALSE(classOf(8, 3).isColumn);
  CHECK(numberOf(classOf(1, 24)) != numberOf(classOf(8, 3)));
}

TEST_CASE("A kernel that needs no help goes to the driver as it is") {
  CHECK_FALSE(needsSpecialising({.hasLoops = true, .usesBarriers = true, .usesDoubles = true}, {}));
  CHECK(needsSpecialising({.usesBarriers = true, .hasDivergentBarriers = true}, {}));
}

}  // namespace
}  // namespace chip::code
