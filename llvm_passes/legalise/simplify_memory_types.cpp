// SPIR-V's pointers are typed, so a type that only describes memory must be legal there too. This
// leaves numbers and arrays of them: no empty arrays, illegal members, or doubles that nothing
// reads.
//
//   alloca {double, i8}                         =>   alloca [2 x i64]
//   getelementptr {double, i8}, %p, %i, i32 1        getelementptr [16 x i8], %p, %i; then + 8
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isSimple(const Type* type) {
  if (!type->isArrayTy()) return isPlainNumber(type);
  return type->getArrayNumElements() > 0 && isSimple(type->getArrayElementType());
}

void simplify(GlobalVariable& variable) {
  const DataLayout& layout = variable.getDataLayout();
  const Align alignment = layout.getPreferredAlign(&variable);
  Type* words = wordsFor(layout, variable.getValueType(), alignment);
  auto* fresh = new GlobalVariable(*variable.getParent(), words, false,
                                   GlobalValue::InternalLinkage, UndefValue::get(words), "",
                                   &variable, GlobalValue::NotThreadLocal, kShared);
  fresh->setAlignment(alignment);
  fresh->takeName(&variable);
  variable.replaceAllUsesWith(fresh);
  variable.eraseFromParent();
}

// Emits a GEP for each index, over an array of bytes. Drivers find constant offsets in an index,
// but not in a product.
void simplify(GetElementPtrInst& element) {
  IRBuilder<> builder(&element);
  const DataLayout& layout = element.getDataLayout();
  Value* address = element.getPointerOperand();
  for (auto step = gep_type_begin(element); step != gep_type_end(element); ++step) {
    Value* index = builder.CreateSExtOrTrunc(step.getOperand(), builder.getInt64Ty());
    Type* unit = builder.getInt8Ty();
    if (StructType* members = step.getStructTypeOrNull()) {
      index = builder.getInt64(layout.getStructLayout(members)->getElementOffset(
          cast<ConstantInt>(index)->getZExtValue()));
    } else if (const uint64_t size = step.getSequentialElementStride(layout); size == 0) {
      continue;
    } else {
      unit = isSimple(step.getIndexedType()) ? step.getIndexedType() : ArrayType::get(unit, size);
    }
    if (index != builder.getInt64(0))
      address = builder.CreateGEP(unit, address, index, "", element.isInBounds());
  }
  replaceAndErase(&element, address);
}

// LLVM counts constant offsets in bytes. Intel's compilers follow a private array's accesses only
// if they count in its elements.
void countInElements(GetElementPtrInst& element) {
  const auto* array = dyn_cast<AllocaInst>(getUnderlyingObject(&element));
  const auto* offset = dyn_cast<ConstantInt>(element.getOperand(element.getNumOperands() - 1));
  if (!array || !offset || !element.getSourceElementType()->isIntegerTy(8)) return;
  Type* type = array->getAllocatedType();
  while (type->isArrayTy()) type = type->getArrayElementType();
  const int64_t size = type->getScalarSizeInBits() / 8;
  if (offset->getSExtValue() % size != 0) return;
  IRBuilder<> builder(&element);
  replaceAndErase(&element, builder.CreateGEP(type, element.getPointerOperand(),
                                              builder.getInt64(offset->getSExtValue() / size), "",
                                              element.isInBounds()));
}

// So that legaliseIntegers meets no index of an illegal width.
void widenIndices(GetElementPtrInst& element) {
  IRBuilder<> builder(&element);
  for (Use& index : element.indices())
    if (!isPlainNumber(index->getType()))
      index.set(builder.CreateSExtOrTrunc(index, builder.getInt64Ty()));
}

void simplifyMemoryTypes(Module& module) {
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (variable.getAddressSpace() == kShared && !variable.isDeclaration() &&
        !isSimple(variable.getValueType()))
      simplify(variable);
  }
  for (Function& function : module) expandConstantExpressions(function);
  for (Instruction* instruction : allOf(module)) {
    if (auto* local = dyn_cast<AllocaInst>(instruction);
        local && !isSimple(local->getAllocatedType())) {
      local->setAllocatedType(
          wordsFor(module.getDataLayout(), local->getAllocatedType(), local->getAlign()));
    } else if (auto* element = dyn_cast<GetElementPtrInst>(instruction)) {
      if (isSimple(element->getSourceElementType()))
        widenIndices(*element);
      else
        simplify(*element);
    }
  }
  for (GetElementPtrInst* element : allOf<GetElementPtrInst>(module))
    if (element->getNumIndices() == 1) countInElements(*element);
}

const RegisterPass kPass("chip-simplify-memory-types", simplifyMemoryTypes);

}  // namespace
}  // namespace chip::passes
