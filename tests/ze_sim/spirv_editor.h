// Writes a module again, instruction by instruction, with new types, constants and imports.
#pragma once

#include <cstring>
#include <map>
#include <utility>

#include "code/spirv_writer.h"

namespace ze_sim {

template <class Enum>
uint32_t wordOf(Enum value) {
  return static_cast<uint32_t>(value);
}

class SpirvEditor {
 public:
  virtual ~SpirvEditor() = default;

  std::string edit(std::string_view module) {
    result_ = module.substr(0, chip::code::kSpirvHeaderBytes);
    bound_ = Instruction(result_).word(kBoundWord);
    emit(spv::Op::OpCapability, {wordOf(spv::Capability::Linkage)});
    bool isInFunctions = false;
    for (chip::code::SpirvReader reader(module); const auto one = reader.next();) {
      const spv::Op opcode = one->opcode();
      if (opcode >= spv::Op::OpTypeVoid && opcode <= spv::Op::OpTypeFunction) noteType(*one);
      if (opcode == spv::Op::OpFunction && !std::exchange(isInFunctions, true)) declare();
      if (!replace(*one)) result_ += one->bytes();
    }
    std::memcpy(&result_[kBoundWord * sizeof bound_], &bound_, sizeof bound_);
    return std::move(result_);
  }

 protected:
  using Instruction = chip::code::SpirvInstruction;
  using Words = chip::code::SpirvWords;

  // Called before the first type, and before the first function.
  virtual void decorate() = 0;
  virtual void declare() = 0;
  // Returns false to keep the instruction.
  virtual bool replace(const Instruction& one) = 0;

  static Words operandsOf(const Instruction& one, size_t first = 1) {
    Words operands;
    for (size_t i = first; i < one.wordCount(); ++i) operands.push_back(one.word(i));
    return operands;
  }

  void emit(spv::Op opcode, const Words& operands) {
    chip::code::appendInstruction(result_, opcode, operands);
  }

  // These three give the ID of the result.
  uint32_t compute(spv::Op opcode, uint32_t type, Words operands) {
    operands.insert(operands.begin(), {type, bound_});
    emit(opcode, operands);
    return bound_++;
  }

  // SPIR-V allows only one type of each form.
  uint32_t typeOf(spv::Op opcode, Words operands) {
    const auto [known, isNew] = types_.try_emplace({opcode, operands}, bound_);
    operands.insert(operands.begin(), bound_);
    if (isNew) emit(opcode, operands), ++bound_;
    return known->second;
  }

  uint32_t decorateImport(std::string_view name) {
    Words operands = chip::code::literalString(name);
    operands.insert(operands.begin(), {bound_, wordOf(spv::Decoration::LinkageAttributes)});
    operands.push_back(wordOf(spv::LinkageType::Import));
    emit(spv::Op::OpDecorate, operands);
    return bound_++;
  }

  // `signature` has the types of the result and the parameters. No new type may follow.
  void declareImport(uint32_t id, const Words& signature) {
    const uint32_t type = typeOf(spv::Op::OpTypeFunction, signature);
    emit(spv::Op::OpFunction, {signature[0], id, 0, type});
    for (size_t i = 1; i < signature.size(); ++i)
      compute(spv::Op::OpFunctionParameter, signature[i], {});
    emit(spv::Op::OpFunctionEnd, {});
  }

 private:
  static constexpr size_t kBoundWord = 3;

  void noteType(const Instruction& one) {
    if (types_.empty()) decorate();
    types_[{one.opcode(), operandsOf(one, 2)}] = one.word(1);
  }

  std::string result_;
  uint32_t bound_ = 0;
  std::map<std::pair<spv::Op, Words>, uint32_t> types_;
};

}  // namespace ze_sim
