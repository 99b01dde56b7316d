#include "code/pointers_by_value.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "code/spirv_writer.h"
#include "support/error.h"

namespace chip::code {
namespace {

using spv::Op;

constexpr size_t kIdBoundWord = 3;

struct Instruction {
  Op opcode;
  SpirvWords operands;
  bool operator==(const Instruction&) const = default;
};

// The driver has already built this image, so it is sound.
class Rewriter {
 public:
  explicit Rewriter(std::string_view image) : header_(image.substr(0, kSpirvHeaderBytes)) {
    for (SpirvReader reader(image); const auto one = reader.next();) {
      SpirvWords& operands = code_.emplace_back(one->opcode()).operands;
      for (size_t i = 1; i < one->wordCount(); ++i) operands.push_back(one->word(i));
    }
    idBound_ = SpirvInstruction(header_).word(kIdBoundWord);
  }

  // Gives the id of the entry point's function.
  uint32_t renameEntryPoint(std::string_view from, std::string_view to) {
    const SpirvWords oldName = literalString(from);
    const SpirvWords newName = literalString(to);
    SpirvWords& operands =
        find(Op::OpEntryPoint, [&](const SpirvWords& entry) {
          return std::ranges::search(entry, oldName).begin() == entry.begin() + 2;
        })->operands;
    operands.erase(operands.begin() + 2, operands.begin() + 2 + std::ssize(oldName));
    operands.insert(operands.begin() + 2, newName.begin(), newName.end());
    return operands[1];
  }

  void makeIntegers(uint32_t functionId, const std::vector<size_t>& parameters) {
    const Instruction int64{Op::OpCapability, {static_cast<uint32_t>(spv::Capability::Int64)}};
    if (std::ranges::count(code_, int64) == 0) code_.insert(code_.begin(), int64);
    const uint32_t integer = typeId(Op::OpTypeInt, {64, 0});

    const uint32_t oldType = function(functionId)->operands[3];
    SpirvWords types = find(Op::OpTypeFunction, [&](const SpirvWords& type) {
                         return type[0] == oldType;
                       })->operands;
    types.erase(types.begin());
    for (const size_t index : parameters) types[1 + index] = integer;
    const uint32_t newType = typeId(Op::OpTypeFunction, types);
    function(functionId)->operands[3] = newType;

    for (const size_t index : parameters) convertOnEntry(functionId, index, integer);
  }

  std::string bytes() const {
    std::string module = header_;
    std::memcpy(&module[kIdBoundWord * sizeof idBound_], &idBound_, sizeof idBound_);
    for (const auto& [opcode, operands] : code_) appendInstruction(module, opcode, operands);
    return module;
  }

 private:
  using Place = std::vector<Instruction>::iterator;

  Place find(Op opcode, const auto& matches) {
    const auto found = std::ranges::find_if(code_, [&](const Instruction& one) {
      return one.opcode == opcode && matches(one.operands);
    });
    if (found == code_.end()) throw Error(Failure::InvalidCode, "the image lacks its kernel");
    return found;
  }

  Place next(Place from, Op opcode) {
    return std::ranges::find(from, code_.end(), opcode, &Instruction::opcode);
  }

  Place function(uint32_t id) {
    return find(Op::OpFunction, [&](const SpirvWords& operands) { return operands[1] == id; });
  }

  // A type may be declared only once.
  uint32_t typeId(Op opcode, SpirvWords definition) {
    for (const auto& [other, operands] : code_) {
      if (other == opcode && std::ranges::equal(std::span(operands).subspan(1), definition)) {
        return operands[0];
      }
    }
    const uint32_t id = idBound_++;
    definition.insert(definition.begin(), id);
    code_.insert(next(code_.begin(), Op::OpFunction), {opcode, definition});
    return id;
  }

  // The conversion takes over the parameter's id, so that its uses stay as they are.
  void convertOnEntry(uint32_t functionId, size_t index, uint32_t integer) {
    auto parameter = function(functionId);
    for (size_t passed = 0; passed <= index; ++passed) {
      parameter = next(parameter + 1, Op::OpFunctionParameter);
    }
    const uint32_t pointerType = parameter->operands[0];
    const uint32_t pointer = parameter->operands[1];
    const uint32_t number = idBound_++;
    parameter->operands = {integer, number};

    // Variables must stay first in the function.
    auto last = next(parameter, Op::OpLabel);
    for (auto place = last; place->opcode != Op::OpFunctionEnd; ++place) {
      if (place->opcode == Op::OpVariable) last = place;
    }
    code_.insert(last + 1, {Op::OpConvertUToPtr, {pointerType, pointer, number}});
    std::erase_if(code_, [&](const Instruction& one) {
      return one.opcode == Op::OpDecorate && one.operands[0] == pointer;
    });
  }

  std::string header_;
  uint32_t idBound_ = 0;
  std::vector<Instruction> code_;
};

}  // namespace

std::string withPointersByValue(std::string_view image, std::string_view entryPoint,
                                std::string_view newName, const Signature& signature) {
  std::vector<size_t> pointers;
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    if (signature.parameters[index].passing == Passing::Pointer) pointers.push_back(index);
  }
  Rewriter rewriter(image);
  rewriter.makeIntegers(rewriter.renameEntryPoint(entryPoint, newName), pointers);
  return rewriter.bytes();
}

}  // namespace chip::code
