#include "targets/cpu/gang.h"

#include <llvm/IR/ConstantRange.h>

#include "common/calls.h"
#include "support/text.h"

namespace chip::passes {
namespace {

constexpr StringLiteral kGangAttribute = "chip-gang";

}  // namespace

void setGang(Function& function, const Gang& gang) {
  function.addFnAttr(kGangAttribute, concat(gang.lanes, ',', gang.fitsRows, ',', gang.resident));
}

Gang gangOf(const Function& function) {
  SmallVector<StringRef> fields;
  function.getFnAttribute(kGangAttribute).getValueAsString().split(fields, ',');
  Gang gang;
  if (fields.size() != 3 || fields[0].getAsInteger(10, gang.lanes) ||
      fields[2].getAsInteger(10, gang.resident))
    refuse(function.getName() + " has no gang: run chip-choose-gang first");
  gang.fitsRows = fields[1] == "1";
  return gang;
}

void markBelow(CallInst& index, uint64_t limit) {
  const unsigned bits = index.getType()->getIntegerBitWidth();
  index.addRangeRetAttr(ConstantRange(APInt(bits, 0), APInt(bits, limit)));
}

Value* emitRepeat(IRBuilderBase& builder, Value* count) {
  const auto* known = dyn_cast<ConstantInt>(count);
  if (known && known->isOne()) return builder.getInt32(0);
  CallInst* round = callFunction(builder, kRepeat, builder.getInt32Ty(), count);
  if (known) markBelow(*round, known->getZExtValue());
  return round;
}

bool runsGang(const Function& function) { return function.hasFnAttribute(kGangAttribute); }

std::vector<Function*> gangFunctionsOf(Module& module) {
  std::vector<Function*> functions = calleesFirst(module);
  erase_if(functions, [](const Function* function) { return !runsGang(*function); });
  std::ranges::reverse(functions);
  return functions;
}

}  // namespace chip::passes
