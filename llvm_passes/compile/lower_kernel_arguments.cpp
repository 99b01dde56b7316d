// Leaves kernels with only the parameters that all drivers lay out alike: plain numbers, global
// pointers, and blocks of words with an alignment of at most eight.
//
//   @k(i1 %flag, <3 x float> %v)   =>   @k(i8 %flag, ptr byval({[2 x i64]}) %v)
#include <llvm/ADT/BitVector.h>

#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// Sets a bit for each eight bytes that one number or pointer of the type fills.
void findWideMembers(const DataLayout& layout, Type* type, uint64_t offset, BitVector& isWide) {
  if (auto* members = dyn_cast<StructType>(type)) {
    for (const auto [index, member] : enumerate(members->elements()))
      findWideMembers(layout, member,
                      offset + layout.getStructLayout(members)->getElementOffset(index), isWide);
  } else if (type->isArrayTy()) {
    Type* element = type->getArrayElementType();
    for (uint64_t index = 0; index < type->getArrayNumElements(); ++index)
      findWideMembers(layout, element, offset + index * layout.getTypeAllocSize(element), isWide);
  } else if (const uint64_t bytes = layout.getTypeStoreSize(type); bytes >= 8) {
    isWide.set(offset / 8, (offset + bytes) / 8);
  }
}

// Intel's compiler cuts a narrow member out of a wide word, and then knows less about it. So only
// wide members get wide words; one is needed for the alignment.
StructType* wordsOf(const DataLayout& layout, Type* type, Align alignment) {
  Type* plain = wordsFor(layout, type, alignment);
  LLVMContext& context = type->getContext();
  BitVector isWide(plain->getArrayNumElements());
  if (plain->getArrayElementType()->isIntegerTy(64)) findWideMembers(layout, type, 0, isWide);
  if (isWide.none()) return StructType::get(context, ArrayRef(plain));
  SmallVector<Type*> runs;
  for (unsigned first = 0, end = 0; first < isWide.size(); first = end) {
    while (end < isWide.size() && isWide[end] == isWide[first]) ++end;
    runs.push_back(isWide[first] ? ArrayType::get(Type::getInt64Ty(context), end - first)
                                 : ArrayType::get(Type::getInt32Ty(context), 2ull * (end - first)));
  }
  return StructType::get(context, runs);
}

void passAsWords(Function*& kernel, unsigned index) {
  const Argument* old = kernel->getArg(index);
  LLVMContext& context = kernel->getContext();
  const DataLayout& layout = kernel->getDataLayout();
  const bool inMemory = old->hasByValAttr();
  Type* type = inMemory ? old->getParamByValType() : old->getType();
  const Align wanted = layout.getValueOrABITypeAlignment(old->getParamAlign(), type);
  Type* passed = wordsOf(layout, type, wanted);
  const Align given = layout.getABITypeAlign(passed);

  const auto toOld = [&](IRBuilderBase& builder, Argument* words) -> Value* {
    if (!inMemory) return builder.CreateAlignedLoad(type, words, given);
    if (wanted == given) return words;
    AllocaInst* copy = entryAlloca(*words->getParent(), type);
    copy->setAlignment(wanted);
    builder.CreateMemCpy(copy, wanted, words, given, layout.getTypeAllocSize(type));
    return copy;
  };
  Argument* words = retypeParameter(kernel, index, PointerType::get(context, kPrivate), toOld);
  words->addAttr(Attribute::getWithByValType(context, passed));
  words->addAttr(Attribute::getWithAlignment(context, given));
  words->addAttr(
      Attribute::get(context, kSourceAlignmentAttribute, std::to_string(wanted.value())));
}

void lower(Function*& kernel, unsigned index) {
  const Argument* parameter = kernel->getArg(index);
  Type* type = parameter->getType();
  LLVMContext& context = kernel->getContext();
  if (parameter->hasByValAttr()) return passAsWords(kernel, index);
  if (type->isIntegerTy(1)) {
    retypeParameter(
        kernel, index, Type::getInt8Ty(context),
        [](IRBuilderBase& builder, Argument* byte) { return builder.CreateIsNotNull(byte); });
  } else if (type->isPointerTy()) {
    if (type->getPointerAddressSpace() == kGlobal) return;
    // A function pointer is a number, and any other is global.
    const bool isFunction = type->getPointerAddressSpace() == kPrivate;
    Type* passed =
        isFunction ? cast<Type>(Type::getInt64Ty(context)) : PointerType::get(context, kGlobal);
    retypeParameter(kernel, index, passed, [&](IRBuilderBase& builder, Argument* value) {
      return isFunction ? builder.CreateIntToPtr(value, type)
                        : builder.CreateAddrSpaceCast(value, type);
    });
  } else if (!isPlainNumber(type)) {
    passAsWords(kernel, index);
  }
}

void lowerKernelArguments(Module& module) {
  for (Function* kernel : kernelsOf(module))
    for (unsigned index = 0; index < kernel->arg_size(); ++index) lower(kernel, index);
}

const RegisterPass kPass("chip-lower-kernel-arguments", lowerKernelArguments);

}  // namespace
}  // namespace chip::passes
