#include "ze_sim/warp_imports.h"

#include "ze_sim/spirv_editor.h"

namespace ze_sim {
namespace {

using spv::Op;

class WarpImports final : public SpirvEditor {
  void decorate() override {
    lane_ = decorateImport("__chip_lane_id_v1");
    shuffle_ = decorateImport("__chip_shuffle_v1");
    ballot_ = decorateImport("__chip_ballot_v1");
    sync_ = decorateImport("__chip_sync_warp_v1");
  }

  void declare() override {
    word_ = typeOf(Op::OpTypeInt, {32, 0});
    void_ = typeOf(Op::OpTypeVoid, {});
    bool_ = typeOf(Op::OpTypeBool, {});
    zero_ = compute(Op::OpConstant, word_, {0});
    one_ = compute(Op::OpConstant, word_, {1});
    const std::map<uint32_t, Words> imports{{lane_, {word_}},
                                            {shuffle_, Words(4, word_)},
                                            {ballot_, Words(3, word_)},
                                            {sync_, {void_, word_}}};
    for (const auto& [id, signature] : imports) typeOf(Op::OpTypeFunction, signature);
    for (const auto& [id, signature] : imports) declareImport(id, signature);
  }

  void shuffle(const Instruction& one, uint32_t source) {
    emit(Op::OpFunctionCall, {word_, one.word(2), shuffle_, zero_, one.word(3), source});
  }

  uint32_t fromLane(Op opcode, uint32_t operand) {
    return compute(opcode, word_, {compute(Op::OpFunctionCall, word_, {lane_}), operand});
  }

  bool replace(const Instruction& one) override {
    switch (one.opcode()) {
      case Op::OpConstant:
        constants_[one.word(2)] = one.word(3);
        return false;
      case Op::OpSubgroupShuffleINTEL:
        shuffle(one, one.word(4));
        return true;
      case Op::OpSubgroupShuffleXorINTEL:
        shuffle(one, fromLane(Op::OpBitwiseXor, one.word(4)));
        return true;
      case Op::OpSubgroupShuffleDownINTEL:  // of one value twice over
        shuffle(one, fromLane(Op::OpIAdd, one.word(5)));
        return true;
      case Op::OpGroupIAdd: {  // of one bit from each lane
        const uint32_t isSet = compute(Op::OpINotEqual, bool_, {one.word(5), zero_});
        emit(Op::OpFunctionCall, {word_, one.word(2), ballot_, zero_,
                                  compute(Op::OpSelect, word_, {isSet, one_, zero_})});
        return true;
      }
      case Op::OpControlBarrier:
        if (constants_[one.word(1)] != wordOf(spv::Scope::Subgroup)) return false;
        compute(Op::OpFunctionCall, void_, {sync_, zero_});
        return true;
      case Op::OpExecutionMode:
        return spv::ExecutionMode{one.word(2)} == spv::ExecutionMode::SubgroupSize;
      default:
        return false;
    }
  }

  uint32_t lane_ = 0, shuffle_ = 0, ballot_ = 0, sync_ = 0;
  uint32_t word_ = 0, void_ = 0, bool_ = 0, zero_ = 0, one_ = 0;
  std::map<uint32_t, uint32_t> constants_;
};

}  // namespace

std::string withWarpImports(std::string_view module) { return WarpImports().edit(module); }

}  // namespace ze_sim
