#include "compile/assembly_operands.h"

#include "compile/assembly_text.h"

namespace chip::passes {
namespace {

IntegerType* bitsOf(IRBuilderBase& builder, Type* type) {
  return builder.getIntNTy(builder.GetInsertBlock()->getDataLayout().getTypeSizeInBits(type));
}

SmallVector<StringRef> partsOf(StringRef list) { return splitOperands(list.trim("{}")); }

FixedVectorType* splitType(IRBuilderBase& builder, Type* whole, unsigned parts) {
  return FixedVectorType::get(builder.getIntNTy(bitsOf(builder, whole)->getBitWidth() / parts),
                              parts);
}

}  // namespace

Value* reinterpreted(IRBuilderBase& builder, Value* value, Type* type, bool isSigned) {
  Type* from = value->getType();
  if (from->isPointerTy() && type->isPointerTy()) return builder.CreateAddrSpaceCast(value, type);
  if (CastInst::isBitCastable(from, type)) return builder.CreateBitCast(value, type);
  Value* bits = builder.CreateBitOrPointerCast(value, bitsOf(builder, from));
  return builder.CreateBitOrPointerCast(
      builder.CreateIntCast(bits, bitsOf(builder, type), isSigned), type);
}

AssemblyOperands::AssemblyOperands(IRBuilderBase& builder, CallInst& call)
    : builder_(builder), call_(call) {
  const auto* results = dyn_cast<StructType>(call.getType());
  const auto constraints = cast<InlineAsm>(call.getCalledOperand())->ParseConstraints();
  unsigned argument = 0;
  for (const InlineAsm::ConstraintInfo& constraint : constraints) {
    if (constraint.hasArg()) {
      values_.push_back(constraint.isIndirect ? nullptr : call.getArgOperand(argument));
      // Clang passes a large struct by its address, even for a register.
      if (constraint.isIndirect && constraint.Type == InlineAsm::isInput &&
          constraint.Codes[0] != "m") {
        const uint64_t bits =
            call.getDataLayout().getTypeSizeInBits(call.getParamElementType(argument));
        values_.back() = builder.CreateAlignedLoad(
            FixedVectorType::get(builder.getInt32Ty(), divideCeil(bits, 32)),
            call.getArgOperand(argument), Align(4));
      }
      ++argument;
    } else if (constraint.Type == InlineAsm::isOutput) {
      Type* type = results ? results->getElementType(outputs_.size()) : call.getType();
      outputs_.push_back(values_.size());
      values_.push_back(Constant::getNullValue(type));
    }
  }
  for (const unsigned output : outputs_) {
    if (constraints[output].hasMatchingInput())
      values_[output] = reinterpreted(builder, values_[constraints[output].MatchingInput],
                                      values_[output]->getType());
  }
}

std::optional<unsigned> AssemblyOperands::indexOf(StringRef name) const {
  unsigned index = 0;
  if (!name.consume_front("$") || name.getAsInteger(10, index) || index >= values_.size())
    return std::nullopt;
  return index;
}

Value* AssemblyOperands::valueOf(StringRef name) const {
  const std::optional<unsigned> index = indexOf(name);
  return index ? values_[*index] : nullptr;
}

Value* AssemblyOperands::literal(StringRef text, Type* type) const {
  int64_t bits = 0;
  double number = 0;
  if (text.contains('.')) {
    if (text.getAsDouble(number)) return nullptr;
    if (type->isFloatingPointTy()) return ConstantFP::get(type, number);
    // A move of a float's bits.
    return type->isIntegerTy(32) ? builder_.getInt32(bit_cast<uint32_t>(float(number))) : nullptr;
  }
  // PTX writes a float's bits after 0f, and a double's after 0d.
  const bool isBits = text.consume_front_insensitive("0f") || text.consume_front_insensitive("0d");
  if (uint64_t word = 0; isBits)
    return text.getAsInteger(16, word) ? nullptr
                                       : reinterpreted(builder_, builder_.getInt64(word), type);
  if (text.rtrim('U').getAsInteger(0, bits)) return nullptr;
  return reinterpreted(builder_, builder_.getInt64(bits), type);
}

Value* AssemblyOperands::read(StringRef operand, Type* type) const {
  if (Value* value = valueOf(operand)) return reinterpreted(builder_, value, type);
  const SmallVector<StringRef> parts = partsOf(operand);
  if (!operand.starts_with("{") || !is_contained({2u, 4u}, parts.size()))
    return literal(operand, type);
  FixedVectorType* packed = splitType(builder_, type, parts.size());
  Value* whole = Constant::getNullValue(packed);
  for (const auto [i, name] : enumerate(parts)) {
    Value* part = read(name, packed->getElementType());
    if (!part) return nullptr;
    whole = builder_.CreateInsertElement(whole, part, i);
  }
  return reinterpreted(builder_, whole, type);
}

bool AssemblyOperands::write(StringRef operand, Value* value, bool isSigned) {
  if (const std::optional<unsigned> index = indexOf(operand);
      index && is_contained(outputs_, *index)) {
    values_[*index] = reinterpreted(builder_, value, values_[*index]->getType(), isSigned);
    return true;
  }
  const SmallVector<StringRef> parts = partsOf(operand);
  if (!operand.starts_with("{") || !is_contained({2u, 4u}, parts.size())) return operand == "_";
  Value* packed =
      reinterpreted(builder_, value, splitType(builder_, value->getType(), parts.size()));
  return all_of(seq(parts.size()), [&](size_t i) {
    return write(parts[i], builder_.CreateExtractElement(packed, i), isSigned);
  });
}

Value* AssemblyOperands::result() const {
  if (outputs_.size() <= 1) return outputs_.empty() ? nullptr : values_[outputs_[0]];
  Value* all = Constant::getNullValue(call_.getType());
  for (const auto [i, output] : enumerate(outputs_))
    all = builder_.CreateInsertValue(all, values_[output], i);
  return all;
}

}  // namespace chip::passes
