// Computes the sine and cosine of one angle in one call, so that they share the argument reduction.
//
//   %s = call @__nv_sinf(%x)   =>   call @__nv_sincosf(%x, ptr %sine, ptr %cosine)
//   %c = call @__nv_cosf(%x)
#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void makeTogether(CallInst* sine, CallInst* cosine, StringRef function) {
  IRBuilder<> builder(sine->comesBefore(cosine) ? sine : cosine);
  Type* type = sine->getType();
  Value* sineResult = entryAlloca(*sine->getFunction(), type);
  Value* cosineResult = entryAlloca(*sine->getFunction(), type);
  builder.CreateCall(sine->getModule()->getOrInsertFunction(function, builder.getVoidTy(), type,
                                                            builder.getPtrTy(), builder.getPtrTy()),
                     {sine->getArgOperand(0), sineResult, cosineResult});
  Value* sineValue = builder.CreateLoad(type, sineResult);
  replaceAndErase(cosine, builder.CreateLoad(type, cosineResult));
  replaceAndErase(sine, sineValue);
}

void pairSines(Module& module) {
  for (const std::string suffix : {"", "f"}) {
    const auto keyOf = [](CallInst* call) {
      return std::pair(call->getParent(), call->getArgOperand(0));
    };
    // Pairs are found first, as one pair's result may be the next one's angle.
    DenseMap<std::pair<BasicBlock*, Value*>, CallInst*> cosines;
    for (CallInst* cosine : callsTo(module, "__nv_cos" + suffix)) cosines[keyOf(cosine)] = cosine;
    SmallVector<std::pair<CallInst*, CallInst*>> pairs;
    for (CallInst* sine : callsTo(module, "__nv_sin" + suffix)) {
      if (CallInst* cosine = std::exchange(cosines[keyOf(sine)], nullptr))
        pairs.emplace_back(sine, cosine);
    }
    for (const auto& [sine, cosine] : pairs) makeTogether(sine, cosine, "__nv_sincos" + suffix);
  }
}

const RegisterPass kPass("chip-pair-sines", pairSines);

}  // namespace
}  // namespace chip::passes
