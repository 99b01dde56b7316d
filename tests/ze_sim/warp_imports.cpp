#include "ze_sim/warp_imports.h"

#include <cstring>
#include <map>

#include "code/spirv_writer.h"

namespace ze_sim {
namespace {

using chip::code::SpirvInstruction;
using chip::code::SpirvWords;
using spv::Op;

template <class Enum>
uint32_t wordOf(Enum value) {
  return static_cast<uint32_t>(value);
}

class Rewriter {
 public:
  explicit Rewriter(std::string_view module)
      : result_(module.substr(0, chip::code::kSpirvHeaderBytes)),
        bound_(SpirvInstruction(result_).word(kBoundWord)) {
    emit(Op::OpCapability, {wordOf(spv::Capability::Linkage)});
    for (chip::code::SpirvReader reader(module); const auto one = reader.next();) rewrite(*one);
    std::memcpy(&result_[kBoundWord * sizeof bound_], &bound_, sizeof bound_);
  }

  const std::string& result() const { return result_; }

 private:
  static constexpr size_t kBoundWord = 3;

  struct Import {
    const char* name;
    size_t parameters;
    uint32_t id;
  };

  void emit(Op opcode, const SpirvWords& operands) {
    chip::code::appendInstruction(result_, opcode, operands);
  }

  // Gives the ID of the result.
  uint32_t compute(Op opcode, uint32_t type, SpirvWords operands) {
    operands.insert(operands.begin(), {type, bound_});
    emit(opcode, operands);
    return bound_++;
  }

  // SPIR-V allows only one type of each form.
  uint32_t typeOf(Op opcode, SpirvWords operands) {
    const auto [known, isNew] = types_.try_emplace({opcode, operands}, bound_);
    operands.insert(operands.begin(), bound_);
    if (isNew) emit(opcode, operands), ++bound_;
    return known->second;
  }

  void decorateImports() {
    for (const Import* import : {&lane_, &shuffle_, &ballot_, &sync_}) {
      SpirvWords operands = chip::code::literalString(import->name);
      operands.insert(operands.begin(), {import->id, wordOf(spv::Decoration::LinkageAttributes)});
      operands.push_back(wordOf(spv::LinkageType::Import));
      emit(Op::OpDecorate, operands);
    }
  }

  void declareImports() {
    word_ = typeOf(Op::OpTypeInt, {32, 0});
    void_ = typeOf(Op::OpTypeVoid, {});
    bool_ = typeOf(Op::OpTypeBool, {});
    zero_ = compute(Op::OpConstant, word_, {0});
    one_ = compute(Op::OpConstant, word_, {1});
    const auto signatureOf = [&](const Import* import) {
      SpirvWords types(1 + import->parameters, word_);
      if (import == &sync_) types[0] = void_;
      return std::pair(types[0], typeOf(Op::OpTypeFunction, types));
    };
    for (const Import* import : {&lane_, &shuffle_, &ballot_, &sync_}) signatureOf(import);
    for (const Import* import : {&lane_, &shuffle_, &ballot_, &sync_}) {
      const auto [returned, type] = signatureOf(import);
      emit(Op::OpFunction, {returned, import->id, 0, type});
      for (size_t i = 0; i < import->parameters; ++i) compute(Op::OpFunctionParameter, word_, {});
      emit(Op::OpFunctionEnd, {});
    }
  }

  void shuffle(const SpirvInstruction& one, uint32_t source) {
    emit(Op::OpFunctionCall, {word_, one.word(2), shuffle_.id, zero_, one.word(3), source});
  }

  uint32_t fromLane(Op opcode, uint32_t operand) {
    return compute(opcode, word_, {compute(Op::OpFunctionCall, word_, {lane_.id}), operand});
  }

  void noteDeclaration(const SpirvInstruction& one) {
    const Op opcode = one.opcode();
    const bool isType = opcode >= Op::OpTypeVoid && opcode <= Op::OpTypeFunction;
    if (isType && types_.empty()) decorateImports();
    if (opcode == Op::OpFunction && word_ == 0) declareImports();
    if (opcode == Op::OpConstant) constants_[one.word(2)] = one.word(3);
    if (!isType) return;
    SpirvWords operands;
    for (size_t i = 2; i < one.wordCount(); ++i) operands.push_back(one.word(i));
    types_[{opcode, operands}] = one.word(1);
  }

  void rewrite(const SpirvInstruction& one) {
    noteDeclaration(one);
    switch (one.opcode()) {
      case Op::OpSubgroupShuffleINTEL:
        return shuffle(one, one.word(4));
      case Op::OpSubgroupShuffleXorINTEL:
        return shuffle(one, fromLane(Op::OpBitwiseXor, one.word(4)));
      case Op::OpSubgroupShuffleDownINTEL:  // of one value twice over
        return shuffle(one, fromLane(Op::OpIAdd, one.word(5)));
      case Op::OpGroupIAdd: {  // of one bit from each lane
        const uint32_t isSet = compute(Op::OpINotEqual, bool_, {one.word(5), zero_});
        return emit(Op::OpFunctionCall, {word_, one.word(2), ballot_.id, zero_,
                                         compute(Op::OpSelect, word_, {isSet, one_, zero_})});
      }
      case Op::OpControlBarrier:
        if (constants_[one.word(1)] != wordOf(spv::Scope::Subgroup)) break;
        compute(Op::OpFunctionCall, void_, {sync_.id, zero_});
        return;
      case Op::OpExecutionMode:
        if (spv::ExecutionMode{one.word(2)} == spv::ExecutionMode::SubgroupSize) return;
        break;
      default:
        break;
    }
    result_ += one.bytes();
  }

  std::string result_;
  uint32_t bound_;
  const Import lane_{"__chip_lane_id_v1", 0, bound_++};
  const Import shuffle_{"__chip_shuffle_v1", 3, bound_++};
  const Import ballot_{"__chip_ballot_v1", 2, bound_++};
  const Import sync_{"__chip_sync_warp_v1", 1, bound_++};
  uint32_t word_ = 0, void_ = 0, bool_ = 0, zero_ = 0, one_ = 0;
  std::map<std::pair<Op, SpirvWords>, uint32_t> types_;
  std::map<uint32_t, uint32_t> constants_;
};

}  // namespace

std::string withWarpImports(std::string_view module) { return Rewriter(module).result(); }

}  // namespace ze_sim
