// Turns memcpy, memmove and memset into loads and stores. The translator would add a constant
// array for each memset, and drivers copy a byte at a time.
//
//   memset(ptr align 4 %p, 0, 8)   =>   store i32 0, ptr %p; store i32 0, ptr (%p + 4)
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/KnownBits.h>

#include "common/ir.h"
#include "common/llvm_versions.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

constexpr uint64_t kMostUnrolledWords = 32;

class Expansion {
 public:
  explicit Expansion(MemIntrinsic& call) : call_(call), builder_(&call) {
    alignment_ = call.getDestAlign().valueOrOne();
    if (auto* copy = dyn_cast<MemTransferInst>(&call))
      alignment_ = std::min(alignment_, copy->getSourceAlign().valueOrOne());
    const unsigned zeros =
        computeKnownBits(call.getLength(), call.getDataLayout()).countMinTrailingZeros();
    word_ = std::min(alignment_, Align(1 << std::min(zeros, 3u)));
    type_ = builder_.getIntNTy(word_.value() * 8);
  }

  void run() {
    Value* count = builder_.CreateLShr(
        builder_.CreateZExt(call_.getLength(), builder_.getInt64Ty()), Log2(word_));
    const auto* known = dyn_cast<ConstantInt>(count);
    if (known && known->getZExtValue() <= kMostUnrolledWords)
      unroll(known->getZExtValue());
    else
      loop(count);
    call_.eraseFromParent();
  }

 private:
  Value* read(Value* index, Align alignment) {
    if (auto* fill = dyn_cast<MemSetInst>(&call_)) {
      const APInt ones = APInt::getSplat(type_->getBitWidth(), APInt(8, 1));
      return builder_.CreateMul(builder_.CreateZExt(fill->getValue(), type_),
                                builder_.getInt(ones));
    }
    Value* source = cast<MemTransferInst>(call_).getRawSource();
    return builder_.CreateAlignedLoad(type_, builder_.CreateInBoundsGEP(type_, source, index),
                                      alignment, call_.isVolatile());
  }

  void write(Value* value, Value* index, Align alignment) {
    builder_.CreateAlignedStore(value, builder_.CreateInBoundsGEP(type_, call_.getRawDest(), index),
                                alignment, call_.isVolatile());
  }

  // All loads come first, so the source and destination may overlap.
  void unroll(uint64_t count) {
    const auto alignmentOf = [&](uint64_t i) {
      return commonAlignment(alignment_, i * word_.value());
    };
    SmallVector<Value*> words;
    for (uint64_t i = 0; i < count; ++i)
      words.push_back(read(builder_.getInt64(i), alignmentOf(i)));
    for (uint64_t i = 0; i < count; ++i) write(words[i], builder_.getInt64(i), alignmentOf(i));
  }

  Value* mustRunBackwards() {
    auto* move = dyn_cast<MemMoveInst>(&call_);
    if (!move) return nullptr;
    Value* from = move->getRawSource();
    Value* to = move->getRawDest();
    if (from->getType() == to->getType()) return builder_.CreateICmpULT(from, to);
    if (addressSpaceOf(from) != kGeneric && addressSpaceOf(to) != kGeneric) return nullptr;
    return builder_.CreateICmpULT(builder_.CreateAddrSpaceCast(from, builder_.getPtrTy(kGeneric)),
                                  builder_.CreateAddrSpaceCast(to, builder_.getPtrTy(kGeneric)));
  }

  void loop(Value* count) {
    Value* backwards = mustRunBackwards();
    Instruction* notEmpty =
        SplitBlockAndInsertIfThen(builder_.CreateIsNotNull(count), &call_, false);
    auto [body, index] = insertCountedLoop(count, notEmpty);
    builder_.SetInsertPoint(body);
    if (backwards)
      index = builder_.CreateSelect(backwards, builder_.CreateAdd(count, builder_.CreateNot(index)),
                                    index);
    write(read(index, word_), index, word_);
  }

  MemIntrinsic& call_;
  IRBuilder<> builder_;
  Align alignment_;
  Align word_;
  IntegerType* type_;
};

void expandMemoryIntrinsics(Module& module) {
  for (MemIntrinsic* call : allOf<MemIntrinsic>(module)) Expansion(*call).run();
}

const RegisterPass kPass("chip-expand-memory-intrinsics", expandMemoryIntrinsics);

}  // namespace
}  // namespace chip::passes
