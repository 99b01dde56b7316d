#include "core/memory/address_map.h"

#include <catch2/catch_test_macros.hpp>
#include <random>

TEST_CASE("An address map agrees with a plain tree") {
  std::mt19937 random(1);
  // From leaves with many entries to mostly empty ones.
  for (const uintptr_t step : {256, 20'000, 1'000'000}) {
    chip::core::AddressMap<int> map;
    std::map<uintptr_t, int> model;
    for (int value = 0; value < 20'000; ++value) {
      const uintptr_t address = random() % 600 * step;
      if (const auto old = model.extract(address)) {
        REQUIRE(map.take(address) == old.mapped());
      } else {
        map.add(address, model[address] = value);
      }
      for (const uintptr_t sought : {address - 1, address, random() % (600 * step)}) {
        const auto after = model.upper_bound(sought);
        const int* found = map.atOrBelow(sought);
        REQUIRE((found ? *found : -1) == (after == model.begin() ? -1 : std::prev(after)->second));
      }
    }
    CHECK(
        std::ranges::equal(map.values(), model, {}, {}, [](auto& entry) { return entry.second; }));
  }
}
