#include "backend/level_zero/pointers_by_value.h"

#include <algorithm>
#include <vector>

#include "code/spirv.h"
#include "support/error.h"

namespace chip::backend::level_zero {
namespace {

using spv::Op;
using Words = std::vector<uint32_t>;

constexpr size_t kIdBoundWord = 3;

struct Instruction {
  Op opcode;
  Words operands;
  bool operator==(const Instruction&) const = default;
};

Words wordsOf(std::string_view bytes, size_t count) {
  Words words(count);
  bytes.copy(reinterpret_cast<char*>(words.data()), count * sizeof(uint32_t));
  return words;
}

Words literal(std::string_view text) { return wordsOf(text, text.size() / sizeof(uint32_t) + 1); }

// The driver has already built this image, so it is sound.
class Rewriter {
 public:
  explicit Rewriter(std::string_view image)
      : header_(wordsOf(image, code::kSpirvHeaderBytes / sizeof(uint32_t))) {
    code::SpirvReader reader(image);
    while (const auto one = reader.next()) {
      code_.push_back(
          {one->opcode(), wordsOf(one->bytes().substr(sizeof(uint32_t)), one->wordCount() - 1)});
    }
  }

  // Gives the id of the entry point's function.
  uint32_t renameEntryPoint(std::string_view from, std::string_view to) {
    const Words oldName = literal(from);
    const Words newName = literal(to);
    Words& operands = find(Op::OpEntryPoint, [&](const Words& entry) {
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
    Words types =
        find(Op::OpTypeFunction, [&](const Words& type) { return type[0] == oldType; })->operands;
    types.erase(types.begin());
    for (const size_t index : parameters) types[1 + index] = integer;
    const uint32_t newType = typeId(Op::OpTypeFunction, types);
    function(functionId)->operands[3] = newType;

    for (const size_t index : parameters) convertOnEntry(functionId, index, integer);
  }

  std::string bytes() const {
    Words words = header_;
    for (const auto& [opcode, operands] : code_) {
      words.push_back(static_cast<uint32_t>(operands.size() + 1) << spv::WordCountShift |
                      static_cast<uint32_t>(opcode));
      words.insert(words.end(), operands.begin(), operands.end());
    }
    return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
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
    return find(Op::OpFunction, [&](const Words& operands) { return operands[1] == id; });
  }

  // A type may be declared only once.
  uint32_t typeId(Op opcode, Words definition) {
    for (const auto& [other, operands] : code_) {
      if (other == opcode && std::ranges::equal(std::span(operands).subspan(1), definition)) {
        return operands[0];
      }
    }
    const uint32_t id = header_[kIdBoundWord]++;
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
    const uint32_t number = header_[kIdBoundWord]++;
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

  Words header_;
  std::vector<Instruction> code_;
};

}  // namespace

std::string passPointersByValue(std::string_view image, KernelRequest& request) {
  std::vector<size_t> pointers;
  for (size_t index = 0; code::Parameter & parameter : request.signature.parameters) {
    if (parameter.passing == code::Passing::Pointer) {
      parameter.passing = code::Passing::Value;
      parameter.size = sizeof(uint64_t);
      pointers.push_back(index);
    }
    ++index;
  }
  request.usesIndirectPointers = true;

  // Drivers drop an entry point in favour of the function of the same name that it wraps.
  const std::string name = request.entryPoint + "_by_value";
  Rewriter rewriter(image);
  rewriter.makeIntegers(rewriter.renameEntryPoint(request.entryPoint, name), pointers);
  request.entryPoint = name;
  return rewriter.bytes();
}

}  // namespace chip::backend::level_zero
