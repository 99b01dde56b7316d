// For a driver that lacks LLVM's intrinsics for masks, gives each one a body of plain code.
//
//   %v = call <2 x float> @llvm.masked.load(ptr %p, i32 4, <2 x i1> %mask, <2 x float> %other)
// becomes
//   %v = call <2 x float> @masked_load(ptr %p, i32 4, <2 x i1> %mask, <2 x float> %other)
// where @masked_load has, for each lane, `if (mask[lane]) other[lane] = p[lane]`.
//
// LLVM's scalarize-masked-mem-intrin casts the mask to an integer, which SPIR-V cannot do.
#include <llvm/IR/IntrinsicsX86.h>

#include "common/ir.h"
#include "common/pass.h"
#include "targets/cpu/lanes.h"
#include "transforms/ballot.h"

namespace chip::passes {
namespace {

// The mask is counted from the end, because LLVM 22 has no alignment operand before it.
void defineLaneByLane(Function& function, bool isLoad) {
  const unsigned last = function.arg_size() - 1;
  Value* address = function.getArg(isLoad ? 0 : 1);
  Value* mask = function.getArg(isLoad ? last - 1 : last);
  Value* vector = function.getArg(isLoad ? last : 0);
  auto* type = cast<FixedVectorType>(vector->getType());
  const unsigned laneBytes = type->getScalarSizeInBits() / 8;

  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  ReturnInst* end = isLoad ? builder.CreateRet(vector) : builder.CreateRetVoid();
  builder.SetInsertPoint(end);
  for (const uint64_t lane : seq(type->getNumElements())) {
    const auto access = [&]() -> Value* {
      Value* element = builder.CreatePtrAdd(address, builder.getInt64(lane * laneBytes));
      if (isLoad) {
        Value* loaded = builder.CreateAlignedLoad(type->getElementType(), element, Align(1));
        return builder.CreateInsertElement(vector, loaded, lane);
      }
      builder.CreateAlignedStore(builder.CreateExtractElement(vector, lane), element, Align(1));
      return nullptr;
    };
    Value* updated = emitChoice(builder, builder.CreateExtractElement(mask, lane), access,
                                [&] { return vector; });
    if (isLoad) vector = updated;
  }
  if (isLoad) end->setOperand(0, vector);
}

// Each byte is all ones or all zeros.
void defineSignBits(Function& function) {
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "", &function));
  Value* words =
      builder.CreateBitCast(function.getArg(0), FixedVectorType::get(builder.getInt64Ty(), 2));
  builder.CreateRet(bitsOfBytes(builder, {builder.CreateExtractElement(words, uint64_t{0}),
                                          builder.CreateExtractElement(words, 1)}));
}

void expandMaskedAccesses(Module& module) {
  for (Function& intrinsic : make_early_inc_range(module)) {
    const Intrinsic::ID id = intrinsic.getIntrinsicID();
    const bool takesSigns = id == Intrinsic::x86_sse2_pmovmskb_128;
    if (!takesSigns && id != Intrinsic::masked_load && id != Intrinsic::masked_store) continue;
    std::string name = intrinsic.getName().drop_front(StringRef("llvm.").size()).str();
    std::ranges::replace(name, '.', '_');
    Function* plain =
        Function::Create(intrinsic.getFunctionType(), GlobalValue::InternalLinkage, name, module);
    plain->setCallingConv(CallingConv::SPIR_FUNC);
    takesSigns ? defineSignBits(*plain) : defineLaneByLane(*plain, id == Intrinsic::masked_load);
    for (User* user : make_early_inc_range(intrinsic.users())) {
      auto* call = cast<CallInst>(user);
      call->setCalledFunction(plain);
      call->setCallingConv(CallingConv::SPIR_FUNC);
      call->setAttributes({});
    }
    intrinsic.eraseFromParent();
  }
}

const RegisterPass kPass("chip-expand-masked-accesses", expandMaskedAccesses);

}  // namespace
}  // namespace chip::passes
