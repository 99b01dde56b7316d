#include "targets/cpu/members.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include "analysis/waits.h"

namespace chip::passes {
namespace {

constexpr size_t kFarthestSibling = 8;  // among the spaced loads of a block

}  // namespace

std::optional<int64_t> elementsBetween(Instruction& from, Instruction& to,
                                       ScalarEvolution& evolution) {
  Value *first = getLoadStorePointerOperand(&from), *second = getLoadStorePointerOperand(&to);
  const int64_t bytes = bytesAccessedBy(from);
  if (first->getType() != second->getType() || bytesAccessedBy(to) != bytes) return std::nullopt;
  const auto* distance = dyn_cast<SCEVConstant>(
      evolution.getMinusSCEV(evolution.getSCEV(second), evolution.getSCEV(first)));
  if (!distance || distance->getAPInt().srem(bytes) != 0) return std::nullopt;
  return distance->getAPInt().getSExtValue() / bytes;
}

Members membersIn(Function& function, const Shapes& shapes) {
  const auto strideOf = [&](LoadInst* load) { return shapes.of(load->getPointerOperand()).stride; };
  std::vector<LoadInst*> loads = allOf<LoadInst>(function);
  erase_if(loads, [&](LoadInst* load) {
    const int64_t bytes = bytesAccessedBy(*load);
    return strideOf(load) <= bytes || strideOf(load) > kWidestSpacing * bytes;
  });
  Analyses analyses;
  Members members;
  for (const auto [index, load] : enumerate(loads)) {
    auto& evolution = analyses.get<ScalarEvolutionAnalysis>(function);
    const int64_t spacing = strideOf(load) / bytesAccessedBy(*load);
    Member& member = members[load];
    const size_t from = index - std::min(index, kFarthestSibling);
    for (LoadInst* other : ArrayRef(loads).drop_front(from).take_front(2 * kFarthestSibling)) {
      if (other->getParent() != load->getParent()) continue;
      const std::optional<int64_t> elements = elementsBetween(*load, *other, evolution);
      if (!elements) continue;
      const int64_t before = std::max<int64_t>(member.before, -*elements),
                    after = std::max<int64_t>(member.after, *elements);
      if (before + after < spacing) member = {static_cast<int>(before), static_cast<int>(after)};
    }
  }
  return members;
}

}  // namespace chip::passes
