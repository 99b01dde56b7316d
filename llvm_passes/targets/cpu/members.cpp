#include "targets/cpu/members.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

namespace chip::passes {
namespace {

constexpr size_t kFarthestSibling = 8;  // among the spaced loads of a block

int64_t bytesOf(const LoadInst* load) {
  return load->getDataLayout().getTypeStoreSize(load->getType());
}

}  // namespace

Members membersIn(Function& function, const Shapes& shapes) {
  const auto strideOf = [&](LoadInst* load) { return shapes.of(load->getPointerOperand()).stride; };
  std::vector<LoadInst*> loads = allOf<LoadInst>(function);
  erase_if(loads, [&](LoadInst* load) {
    return strideOf(load) <= bytesOf(load) || strideOf(load) > kWidestSpacing * bytesOf(load);
  });
  Analyses analyses;
  Members members;
  for (const auto [index, load] : enumerate(loads)) {
    auto& evolution = analyses.get<ScalarEvolutionAnalysis>(function);
    const int64_t bytes = bytesOf(load), spacing = strideOf(load) / bytes;
    Member& member = members[load];
    const size_t from = index - std::min(index, kFarthestSibling);
    for (LoadInst* other : ArrayRef(loads).drop_front(from).take_front(2 * kFarthestSibling)) {
      if (other->getParent() != load->getParent() || bytesOf(other) != bytes ||
          other->getPointerOperandType() != load->getPointerOperandType())
        continue;
      const auto* distance = dyn_cast<SCEVConstant>(
          evolution.getMinusSCEV(evolution.getSCEV(other->getPointerOperand()),
                                 evolution.getSCEV(load->getPointerOperand())));
      if (!distance || distance->getAPInt().srem(bytes) != 0) continue;
      const int64_t elements = distance->getAPInt().getSExtValue() / bytes;
      const int64_t before = std::max<int64_t>(member.before, -elements),
                    after = std::max<int64_t>(member.after, elements);
      if (before + after < spacing) member = {static_cast<int>(before), static_cast<int>(after)};
    }
  }
  return members;
}

}  // namespace chip::passes
