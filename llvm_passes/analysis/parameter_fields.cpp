#include "analysis/parameter_fields.h"

#include <llvm/Analysis/ValueTracking.h>

#include "common/kernels.h"

namespace chip::passes {
namespace {

// Each is compared at every launch.
constexpr size_t kMostIntegers = 48;

// Stores it, or turns it into a float or a pointer.
bool onlyPassesOn(const User* user) {
  return isa<StoreInst, BitCastInst, SIToFPInst, UIToFPInst, IntToPtrInst>(user);
}

}  // namespace

std::optional<code::IntegerField> fieldOf(Value* value) {
  if (auto* parameter = dyn_cast<Argument>(value)) {
    if (!isKernel(*parameter->getParent()) || parameter->hasByValAttr()) return std::nullopt;
    const uint32_t size =
        parameter->getParent()->getDataLayout().getTypeStoreSize(value->getType());
    return code::IntegerField{parameter->getArgNo(), 0, size};
  }
  auto* load = dyn_cast<LoadInst>(value);
  if (!load) return std::nullopt;
  const DataLayout& layout = load->getDataLayout();
  const uint32_t size = layout.getTypeStoreSize(load->getType());
  int64_t offset = 0;
  auto* parameter =
      dyn_cast<Argument>(GetPointerBaseWithConstantOffset(load->getOperand(0), offset, layout));
  if (!parameter || !parameter->hasByValAttr() || !isKernel(*parameter->getParent()) ||
      offset < 0 ||
      uint64_t(offset) + size > layout.getTypeAllocSize(parameter->getParamByValType()))
    return std::nullopt;
  return code::IntegerField{parameter->getArgNo(), static_cast<uint32_t>(offset), size};
}

std::vector<std::pair<Value*, code::IntegerField>> valuesInParameters(Function& kernel) {
  SmallVector<Value*> values(make_pointer_range(kernel.args()));
  append_range(values, allOf<LoadInst>(kernel));
  std::vector<std::pair<Value*, code::IntegerField>> found;
  for (Value* value : values)
    if (const auto field = fieldOf(value)) found.emplace_back(value, *field);
  return found;
}

std::vector<code::IntegerField> integersWorthKnowing(Function& kernel,
                                                     ArrayRef<code::FollowedPointer> pointers) {
  std::vector<code::IntegerField> fields;
  for (const auto& [value, field] : valuesInParameters(kernel)) {
    if (fields.size() < kMostIntegers && value->getType()->isIntegerTy() &&
        isPlainNumber(value->getType()) && !all_of(value->users(), onlyPassesOn) &&
        !is_contained(fields, field) &&
        !is_contained(pointers, code::FollowedPointer{field.argument, field.offset}))
      fields.push_back(field);
  }
  return fields;
}

}  // namespace chip::passes
