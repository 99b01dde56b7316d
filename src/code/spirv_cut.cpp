#include "code/spirv_cut.h"

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "code/spirv_writer.h"
#include "support/error.h"
#include "support/text.h"

namespace chip::code {
namespace {

using spv::Capability;
using spv::Op;

// Whether an operand, counted after the result, is a literal. Taking a literal for an ID only
// keeps too much, so rare opcodes need no row.
bool isLiteral(Op opcode, size_t operand) {
  switch (opcode) {
    case Op::OpTypeInt:
    case Op::OpTypeFloat:
    case Op::OpConstant:
    case Op::OpExtInstImport:
    case Op::OpLoopMerge:
    case Op::OpSelectionMerge:
      return true;
    case Op::OpTypePointer:
    case Op::OpVariable:
    case Op::OpFunction:
    case Op::OpSpecConstantOp:
      return operand == 0;
    case Op::OpExtInst:
    case Op::OpGroupIAdd:
      return operand == 1;
    case Op::OpTypeVector:
    case Op::OpLoad:
    case Op::OpCompositeExtract:
    case Op::OpSwitch:
      return operand >= 1;
    case Op::OpStore:
    case Op::OpCompositeInsert:
    case Op::OpVectorShuffle:
      return operand >= 2;
    case Op::OpBranchConditional:
      return operand >= 3;
    default:
      return false;
  }
}

struct Shape {
  bool hasResult = false;
  bool hasType = false;

  explicit Shape(Op opcode) { spv::HasResultAndType(opcode, &hasResult, &hasType); }
  size_t resultWord() const { return hasType ? 2 : 1; }
  size_t firstOperandWord() const { return 1 + hasType + hasResult; }
};

class Cutter {
 public:
  Cutter(std::string_view module, std::string_view name) : module_(module) {
    SpirvReader reader(module);
    while (const auto instruction = reader.next()) instructions_.push_back(*instruction);
    findDefinitions();
    const auto entry = std::ranges::find_if(instructions_, [&](const SpirvInstruction& candidate) {
      return candidate.opcode() == Op::OpEntryPoint && candidate.stringAt(3) == name;
    });
    if (entry == instructions_.end())
      throw Error(Failure::InvalidCode, concat("the SPIR-V module has no kernel ", name));
    entry_ = entry->word(2);
    kernel_ = withoutWrapper(entry_);
    if (definitionOf(kernel_).empty())
      throw Error(Failure::InvalidCode, concat("the SPIR-V module has no code for ", name));
    keepReachable();
  }

  std::string write(std::string_view newName) const {
    std::string result(module_.substr(0, kSpirvHeaderBytes));
    for (size_t i = 0; i < instructions_.size(); ++i) {
      const SpirvInstruction& instruction = instructions_[i];
      if (instruction.opcode() == Op::OpEntryPoint) {
        if (instruction.word(2) == entry_) writeEntryPoint(result, instruction, newName);
      } else if (instruction.opcode() == Op::OpExecutionMode) {
        if (instruction.word(1) == entry_) writeExecutionMode(result, instruction);
      } else if (reached_[i] || isNeededPreamble(instruction)) {
        result += instruction.bytes();
      }
    }
    return result;
  }

 private:
  using Definition = std::span<const SpirvInstruction>;

  // A definition is one instruction at module scope, or a whole function.
  void findDefinitions() {
    for (auto start = instructions_.begin(); start != instructions_.end();) {
      auto last = start;
      if (start->opcode() == Op::OpFunction) {
        last = std::ranges::find(start, instructions_.end(), Op::OpFunctionEnd,
                                 &SpirvInstruction::opcode);
        if (last == instructions_.end())
          throw Error(Failure::InvalidCode, "the SPIR-V module ends inside a function");
      }
      const Shape shape(start->opcode());
      if (shape.hasResult) definitions_[start->word(shape.resultWord())] = {start, last + 1};
      start = last + 1;
    }
  }

  Definition definitionOf(uint32_t id) const {
    const auto found = definitions_.find(id);
    return found == definitions_.end() ? Definition{} : found->second;
  }

  // The translator makes each entry point a wrapper that calls the kernel. Drivers would copy
  // by-value arguments across that call.
  uint32_t withoutWrapper(uint32_t entry) const {
    const Definition wrapper = definitionOf(entry);
    const auto call = std::ranges::find(wrapper, Op::OpFunctionCall, &SpirvInstruction::opcode);
    if (call == wrapper.end()) return entry;
    // Of the functions with a body, only the wrapped kernel is exported.
    const auto exportsCallee = [&](const SpirvInstruction& instruction) {
      return instruction.opcode() == Op::OpDecorate && instruction.word(1) == call->word(3) &&
             instruction.word(2) == static_cast<uint32_t>(spv::Decoration::LinkageAttributes) &&
             instruction.word(instruction.wordCount() - 1) ==
                 static_cast<uint32_t>(spv::LinkageType::Export);
    };
    return std::ranges::any_of(instructions_, exportsCallee) ? call->word(3) : entry;
  }

  void keepReachable() {
    reached_.resize(instructions_.size());
    std::vector<uint32_t> pending{kernel_};
    while (!pending.empty()) {
      const uint32_t id = pending.back();
      pending.pop_back();
      if (!ids_.insert(id).second) continue;
      for (const SpirvInstruction& instruction : definitionOf(id)) {
        reached_[&instruction - instructions_.data()] = true;
        noteCapabilities(instruction);
        const size_t first = Shape(instruction.opcode()).firstOperandWord();
        for (size_t i = 1; i < instruction.wordCount(); ++i) {
          if (i < first || !isLiteral(instruction.opcode(), i - first))
            pending.push_back(instruction.word(i));
        }
      }
    }
  }

  uint32_t widthOf(uint32_t type) const {
    const Definition definition = definitionOf(type);
    return definition.empty() ? 0 : definition.front().word(2);
  }

  void noteCapabilities(const SpirvInstruction& instruction) {
    const Op opcode = instruction.opcode();
    if (opcode == Op::OpTypeFloat && instruction.word(2) == 64) {
      used_.insert(Capability::Float64);
    } else if (opcode == Op::OpTypeFloat && instruction.word(2) == 16) {
      used_.insert({Capability::Float16, Capability::Float16Buffer});
    } else if (opcode == Op::OpAtomicFAddEXT) {
      used_.insert(widthOf(instruction.word(1)) == 64 ? Capability::AtomicFloat64AddEXT
                                                      : Capability::AtomicFloat32AddEXT);
    } else if (opcode >= Op::OpAtomicLoad && opcode <= Op::OpAtomicXor) {
      used_.insert(Capability::Int64Atomics);
    }
  }

  bool needs(Capability capability) const {
    switch (capability) {
      case Capability::Float64:
      case Capability::Float16:
      case Capability::Float16Buffer:
      case Capability::Int64Atomics:
      case Capability::AtomicFloat32AddEXT:
      case Capability::AtomicFloat64AddEXT:
        return used_.contains(capability);
      default:
        return true;
    }
  }

  bool isNeededPreamble(const SpirvInstruction& instruction) const {
    switch (instruction.opcode()) {
      case Op::OpCapability:
        return needs(static_cast<Capability>(instruction.word(1)));
      case Op::OpExtension:
        return instruction.stringAt(1) != "SPV_EXT_shader_atomic_float_add" ||
               needs(Capability::AtomicFloat32AddEXT) || needs(Capability::AtomicFloat64AddEXT);
      case Op::OpExtInstImport:
      case Op::OpMemoryModel:
      case Op::OpSource:
        return true;
      case Op::OpName:
        // Drivers know built-in variables by name, and chip-jit the device library's functions.
        return ids_.contains(instruction.word(1)) &&
               (instruction.stringAt(2).starts_with("__spirv") ||
                instruction.stringAt(2).starts_with("__chip_"));
      case Op::OpDecorate:
        // An entry point may not have linkage.
        return ids_.contains(instruction.word(1)) &&
               (instruction.word(1) != kernel_ ||
                instruction.word(2) != static_cast<uint32_t>(spv::Decoration::LinkageAttributes));
      case Op::OpMemberDecorate:
        return ids_.contains(instruction.word(1));
      default:
        return false;
    }
  }

  void writeEntryPoint(std::string& result, const SpirvInstruction& old,
                       std::string_view newName) const {
    SpirvWords words = literalString(newName);
    words.insert(words.begin(), {old.word(1), kernel_});
    for (size_t i = 3 + literalString(old.stringAt(3)).size(); i < old.wordCount(); ++i)
      if (ids_.contains(old.word(i))) words.push_back(old.word(i));
    appendInstruction(result, Op::OpEntryPoint, words);
  }

  void writeExecutionMode(std::string& result, const SpirvInstruction& old) const {
    SpirvWords words{kernel_};
    for (size_t i = 2; i < old.wordCount(); ++i) words.push_back(old.word(i));
    appendInstruction(result, Op::OpExecutionMode, words);
  }

  std::string_view module_;
  std::vector<SpirvInstruction> instructions_;
  std::unordered_map<uint32_t, Definition> definitions_;
  uint32_t entry_ = 0;
  uint32_t kernel_ = 0;
  std::vector<bool> reached_;
  std::unordered_set<uint32_t> ids_;
  std::set<Capability> used_;
};

}  // namespace

std::string cutKernel(std::string_view module, std::string_view name, std::string_view newName) {
  return Cutter(module, name).write(newName);
}

}  // namespace chip::code
