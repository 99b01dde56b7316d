// The NVPTX target splits a store of many bytes into one for each word. A vector of words stays
// whole, if the target cannot see that they are made of bytes.
//
//   store <8 x i8> %v, ptr %p   =>   store <2 x i32> (bytes 0 to 3 of %v, bytes 4 to 7), ptr %p
#include <llvm/Analysis/VectorUtils.h>
#include "common/ir.h"
#include "common/pass.h"
#include "targets/nvidia/ptx.h"

namespace chip::passes {
namespace {

constexpr unsigned kWordBytes = 4;

Value* opaqueCopy(IRBuilderBase& builder, Value* word) {
  return computeInPtx(builder, "mov.b32 $0, $1;", word->getType(), word);
}

void storeBytesAsWords(Module& module) {
  for (StoreInst* store : allOf<StoreInst>(module)) {
    Value* bytes = store->getValueOperand();
    const auto* type = dyn_cast<FixedVectorType>(bytes->getType());
    if (!type || !type->getElementType()->isIntegerTy(8) ||
        !is_contained({8u, 16u}, type->getNumElements()))
      continue;
    IRBuilder<> builder(store);
    const unsigned count = type->getNumElements() / kWordBytes;
    Value* words = PoisonValue::get(FixedVectorType::get(builder.getInt32Ty(), count));
    for (unsigned index = 0; index < count; ++index) {
      Value* part = builder.CreateShuffleVector(
          bytes, createSequentialMask(index * kWordBytes, kWordBytes, 0));
      words = builder.CreateInsertElement(
          words, opaqueCopy(builder, builder.CreateBitCast(part, builder.getInt32Ty())), index);
    }
    store->setOperand(0, words);
  }
}

const RegisterPass kPass("chip-store-bytes-as-words", storeBytesAsWords);

}  // namespace
}  // namespace chip::passes
