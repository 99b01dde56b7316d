// CHIP casts words to vectors of bytes for Intel's compiler, and its CPU pipeline takes no vectors.
#pragma once

#include <array>

#include "ze_sim/spirv_editor.h"

namespace ze_sim {

// Makes a shift of each byte that is taken from such a vector.
class ScalarBytes final : public SpirvEditor {
  void decorate() override {}

  void declare() override {
    word_ = typeOf(spv::Op::OpTypeInt, {32, 0});
    for (uint32_t index = 0; index < shifts_.size(); ++index)
      shifts_[index] = compute(spv::Op::OpConstant, word_, {8 * index});
  }

  bool replace(const Instruction& one) override {
    using spv::Op;
    const Op opcode = one.opcode();
    if (opcode == Op::OpTypeInt && one.word(2) == 8) byte_ = one.word(1);
    if (opcode == Op::OpTypeVector && one.word(2) == byte_ && one.word(3) == 4)
      fourBytes_ = one.word(1);
    if (opcode == Op::OpBitcast && one.word(1) == fourBytes_)
      return sources_.emplace(one.word(2), one.word(3)).second;
    if (opcode != Op::OpCompositeExtract || !sources_.contains(one.word(3))) return false;
    const uint32_t shifted = compute(Op::OpShiftRightLogical, word_,
                                     {sources_.at(one.word(3)), shifts_.at(one.word(4))});
    emit(Op::OpUConvert, {byte_, one.word(2), shifted});
    return true;
  }

  uint32_t byte_ = 0, word_ = 0, fourBytes_ = 0;
  std::array<uint32_t, 4> shifts_{};
  std::map<uint32_t, uint32_t> sources_;  // the word that each vector was cast from
};

}  // namespace ze_sim
