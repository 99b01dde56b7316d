#include "code/launch_facts.h"

#include <catch2/catch_test_macros.hpp>

#include "code/description_text.h"

using namespace chip::code;

namespace {

LaunchFacts launchWith(uint64_t size, uint32_t pointerTraits) {
  return {.block = {256, 1, 1},
          .grid = {Fact{Fact::Exact, size / 256}, Fact{Fact::Exact, 1}, Fact{Fact::Exact, 1}},
          .integers = {{Fact::Exact | Fact::MultipleOf16, size}},
          .pointers = {{pointerTraits}},
          .textures = {{0, {uint32_t(size)}}}};
}

}  // namespace

TEST_CASE("Facts cover only the launches that satisfy each of them") {
  const LaunchFacts facts = launchWith(1024, Fact::Unaliased);
  CHECK(facts.covers(facts));
  CHECK(facts.covers(launchWith(1024, Fact::Unaliased | Fact::MultipleOf16)));
  CHECK_FALSE(facts.covers(launchWith(1024, Fact::MultipleOf16)));

  const auto coversAfter = [&](auto change) {
    LaunchFacts launch = facts;
    change(launch);
    return facts.covers(launch);
  };
  CHECK_FALSE(coversAfter([](LaunchFacts& launch) { launch.block = {128, 2, 1}; }));
  CHECK_FALSE(coversAfter([](LaunchFacts& launch) { ++launch.grid[2].value; }));
  CHECK_FALSE(coversAfter([](LaunchFacts& launch) { launch.integers[0].value += 16; }));
  CHECK_FALSE(coversAfter([](LaunchFacts& launch) { ++launch.textures[0].words.back(); }));
  CHECK_FALSE(coversAfter([](LaunchFacts& launch) { launch.textures.clear(); }));
}

TEST_CASE("Widened facts keep what two launches have in common") {
  LaunchFacts facts = launchWith(1024, Fact::Unaliased | Fact::NonNull);
  facts.widenTo(launchWith(2048, Fact::NonNull));
  CHECK(facts.covers(launchWith(4096, Fact::NonNull)));
  CHECK(facts.grid[0] == Fact{});
  CHECK(facts.grid[1] == Fact{Fact::Exact, 1});
  CHECK(facts.integers[0] == Fact{Fact::MultipleOf16});
  CHECK(facts.pointers[0] == Fact{Fact::NonNull});
  CHECK(facts.textures.empty());
}

TEST_CASE("Tuning records survive as text") {
  const TuningRecord record{launchWith(uint64_t{1} << 35, Fact::NonNull),
                            TuningRecord::Verdict::Faster, 2};
  const TuningRecord read = tuningRecordsFromText(toText(std::vector{record})).at(0);
  CHECK(read.facts == record.facts);
  CHECK(read.verdict == record.verdict);
  CHECK(read.untimedRuns == 2);
}
