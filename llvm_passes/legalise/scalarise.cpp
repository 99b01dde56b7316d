// Leaves no vector or aggregate values. SPIR-V has few vector shapes, and every driver makes its
// own vectors from neighbouring accesses or threads.
//
//   %v = load {i32, float}, ptr %p   =>   %a = load i32, ptr %p; %b = load float, ptr (%p + 4)
#include "common/analyses.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isComposite(const Type* type) { return type->isAggregateType() || type->isVectorTy(); }

unsigned countOf(Type* type) {
  if (auto* vector = dyn_cast<FixedVectorType>(type)) return vector->getNumElements();
  return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

Value* extract(IRBuilderBase& builder, Value* whole, unsigned index) {
  return whole->getType()->isVectorTy() ? builder.CreateExtractElement(whole, index)
                                        : builder.CreateExtractValue(whole, index);
}

Value* assemble(IRBuilderBase& builder, Type* type, function_ref<Value*(unsigned, Type*)> part) {
  Value* whole = PoisonValue::get(type);
  for (unsigned i = 0; i < countOf(type); ++i) {
    Value* value = part(i, GetElementPtrInst::getTypeAtIndex(type, i));
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, value, i)
                               : builder.CreateInsertValue(whole, value, i);
  }
  return whole;
}

// The same load or store, of one element.
Instruction* accessElement(IRBuilderBase& builder, Instruction& access, unsigned index) {
  const DataLayout& layout = access.getDataLayout();
  Type* whole = getLoadStoreType(&access);
  Type* part = GetElementPtrInst::getTypeAtIndex(whole, index);
  if (whole->isVectorTy() && !layout.typeSizeEqualsStoreSize(part))
    refuse(access, "a vector of parts of bytes cannot be kept in memory");
  const uint64_t offset =
      whole->isStructTy() ? layout.getStructLayout(cast<StructType>(whole))->getElementOffset(index)
                          : layout.getTypeAllocSize(part) * index;
  Value* address = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(),
                                                      getLoadStorePointerOperand(&access), offset);
  const Align alignment = commonAlignment(getLoadStoreAlignment(&access), offset);
  if (isa<LoadInst>(access))
    return builder.CreateAlignedLoad(part, address, alignment, access.isVolatile());
  return builder.CreateAlignedStore(extract(builder, access.getOperand(0), index), address,
                                    alignment, access.isVolatile());
}

Value* splitPhi(IRBuilderBase& builder, PHINode& phi) {
  builder.SetInsertPoint(phi.getParent()->getFirstInsertionPt());
  return assemble(builder, phi.getType(), [&](unsigned i, Type* type) {
    PHINode* part = PHINode::Create(type, phi.getNumIncomingValues(), "", &phi);
    for (BasicBlock* from : phi.blocks()) {
      const int earlier = part->getBasicBlockIndex(from);
      IRBuilder<> atEnd(from->getTerminator());
      part->addIncoming(earlier >= 0 ? part->getIncomingValue(earlier)
                                     : extract(atEnd, phi.getIncomingValueForBlock(from), i),
                        from);
    }
    return part;
  });
}

// Goes through one integer of all the bits, which legaliseIntegers can handle at any width.
Value* splitBitCast(IRBuilderBase& builder, BitCastInst& cast) {
  Value* source = cast.getOperand(0);
  Type* whole = builder.getIntNTy(cast.getType()->getPrimitiveSizeInBits());
  Value* bits = Constant::getNullValue(whole);
  if (const unsigned width = cast.getSrcTy()->getScalarSizeInBits();
      cast.getSrcTy()->isVectorTy()) {
    for (unsigned i = 0; i < countOf(cast.getSrcTy()); ++i) {
      // Frozen, so that an undefined element does not make the others poison.
      Value* part = builder.CreateBitCast(builder.CreateFreeze(extract(builder, source, i)),
                                          builder.getIntNTy(width));
      bits = builder.CreateOr(
          builder.CreateShl(builder.CreateZExt(part, whole), uint64_t{width} * i), bits);
    }
  } else {
    bits = builder.CreateBitCast(source, whole);
  }
  if (!cast.getType()->isVectorTy()) return builder.CreateBitCast(bits, cast.getType());
  return assemble(builder, cast.getType(), [&](unsigned i, Type* type) {
    const unsigned width = type->getPrimitiveSizeInBits();
    return builder.CreateBitCast(builder.CreateTrunc(builder.CreateLShr(bits, uint64_t{width} * i),
                                                     builder.getIntNTy(width)),
                                 type);
  });
}

// Does what LLVM's scalariser does not, one level of nesting at a time.
bool split(Instruction& instruction) {
  IRBuilder<> builder(&instruction);
  Type* type = instruction.getType();
  Value* whole = nullptr;
  if (isa<StoreInst>(instruction) && isComposite(getLoadStoreType(&instruction))) {
    for (unsigned i = 0; i < countOf(getLoadStoreType(&instruction)); ++i)
      accessElement(builder, instruction, i);
  } else if (isa<LoadInst>(instruction) && isComposite(type)) {
    whole = assemble(builder, type,
                     [&](unsigned i, Type*) { return accessElement(builder, instruction, i); });
  } else if (auto* cast = dyn_cast<BitCastInst>(&instruction);
             cast && (type->isVectorTy() || cast->getSrcTy()->isVectorTy())) {
    whole = splitBitCast(builder, *cast);
  } else if (auto* phi = dyn_cast<PHINode>(&instruction); phi && type->isAggregateType()) {
    whole = splitPhi(builder, *phi);
  } else if (auto* choice = dyn_cast<SelectInst>(&instruction); choice && type->isAggregateType()) {
    whole = assemble(builder, type, [&](unsigned i, Type*) {
      return builder.CreateSelect(choice->getCondition(),
                                  extract(builder, choice->getTrueValue(), i),
                                  extract(builder, choice->getFalseValue(), i));
    });
  } else if (isa<FreezeInst>(instruction) && type->isAggregateType()) {
    whole = instruction.getOperand(0);
  } else {
    return false;
  }
  replaceAndErase(&instruction, whole);
  return true;
}

void scalarise(Module& module) {
  for (bool changed = true; changed;) {
    changed = false;
    for (Instruction* instruction : allOf(module)) changed |= split(*instruction);
  }
  Analyses().run(module, "function(scalarizer,instsimplify,dce)");
}

const RegisterPass kPass("chip-scalarise", scalarise);

}  // namespace
}  // namespace chip::passes
