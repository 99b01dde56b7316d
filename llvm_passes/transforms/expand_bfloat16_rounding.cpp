// Writes out the rounding of a float to bfloat16, for a target that lacks it as an instruction.
//
//   %r = call @__chip_round_to_bfloat16_v1(%x)   =>   %r = (bits(%x) + 0x7fff + its bit 16) >> 16
#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void expandBfloat16Rounding(Module& module) {
  constexpr uint32_t kNan = 0x7fff, kAlmostHalf = 0x7fff, kDropped = 16;
  for (CallInst* call : callsTo(module, kRoundToBfloat16)) {
    IRBuilder<> builder(call);
    Value* number = call->getArgOperand(0);
    Value* bits = builder.CreateBitCast(number, call->getType());
    Value* isOdd = builder.CreateAnd(builder.CreateLShr(bits, kDropped), 1);
    Value* nudged =
        builder.CreateAdd(builder.CreateAdd(bits, builder.getInt32(kAlmostHalf)), isOdd);
    Value* rounded = builder.CreateLShr(nudged, kDropped);
    replaceAndErase(call, builder.CreateSelect(builder.CreateFCmpUNO(number, number),
                                               builder.getInt32(kNan), rounded));
  }
}

const RegisterPass kPass("chip-expand-bfloat16-rounding", expandBfloat16Rounding);

}  // namespace
}  // namespace chip::passes
