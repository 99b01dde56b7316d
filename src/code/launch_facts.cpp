#include "code/launch_facts.h"

#include <algorithm>
#include <span>

namespace chip::code {
namespace {

bool coverAll(std::span<const Fact> facts, std::span<const Fact> others) {
  return std::ranges::equal(facts, others, &Fact::covers);
}

void widenAll(std::span<Fact> facts, std::span<const Fact> others) {
  for (size_t index = 0; index < facts.size(); ++index) facts[index].widenTo(others[index]);
}

}  // namespace

void Fact::widenTo(const Fact& other) {
  traits &= other.traits;
  if (value != other.value) traits &= ~Exact;
  if (!has(Exact)) value = 0;
}

bool LaunchFacts::covers(const LaunchFacts& other) const {
  return block == other.block && coverAll(grid, other.grid) && coverAll(integers, other.integers) &&
         coverAll(pointers, other.pointers) &&
         std::ranges::all_of(textures, [&](const TextureFact& texture) {
           return std::ranges::count(other.textures, texture) != 0;
         });
}

void LaunchFacts::widenTo(const LaunchFacts& other) {
  widenAll(grid, other.grid);
  widenAll(integers, other.integers);
  widenAll(pointers, other.pointers);
  std::erase_if(textures, [&](const TextureFact& texture) {
    return std::ranges::count(other.textures, texture) == 0;
  });
  mostThreadsPerItem = std::min(mostThreadsPerItem, other.mostThreadsPerItem);
}

}  // namespace chip::code
