#include "ze_sim/gpu_habits.h"

#include "ze_sim/profile.h"
#include "ze_sim/protocol.h"
#include "ze_sim/spirv_editor.h"

namespace ze_sim {
namespace {

using spv::Op;

bool isAtomic(Op opcode) {
  return (opcode >= Op::OpAtomicLoad && opcode <= Op::OpAtomicXor) || opcode == Op::OpAtomicFAddEXT;
}

class CycleCounter final : public SpirvEditor {
  void decorate() override { counter_ = decorateImport("llvm.readcyclecounter"); }
  void declare() override { declareImport(counter_, {typeOf(Op::OpTypeInt, {64, 0})}); }

  bool replace(const Instruction& one) override {
    const Op opcode = one.opcode();
    if (opcode == Op::OpCapability) return one.word(1) == wordOf(spv::Capability::ShaderClockKHR);
    if (opcode == Op::OpExtension) return one.stringAt(1) == "SPV_KHR_shader_clock";
    if (opcode == Op::OpReadClockKHR)
      emit(Op::OpFunctionCall, {one.word(1), one.word(2), counter_});
    return opcode == Op::OpReadClockKHR;
  }

  uint32_t counter_ = 0;
};

// Moves an atomic's address to where nothing is mapped, if it is in pinned memory.
class PinnedAtomicFaults final : public SpirvEditor {
 public:
  explicit PinnedAtomicFaults(uint64_t arena) : arena_(arena) {}

 private:
  void decorate() override {}

  void declare() override {
    long_ = typeOf(Op::OpTypeInt, {64, 0});
    bool_ = typeOf(Op::OpTypeBool, {});
    const auto constant = [&](uint64_t value) {
      return compute(Op::OpConstant, long_,
                     {static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32)});
    };
    start_ = constant(arena_ + kPinnedOffset);
    bytes_ = constant(kArenaBytes - kPinnedOffset);
    zero_ = constant(0);
    far_ = constant(kArenaBytes);
  }

  bool replace(const Instruction& one) override {
    bool hasResult = false, hasType = false;
    spv::HasResultAndType(one.opcode(), &hasResult, &hasType);
    if (hasType) typeOfValue_[one.word(2)] = one.word(1);
    if (!isAtomic(one.opcode())) return false;
    Words operands = operandsOf(one);
    uint32_t& pointer = operands.at(hasType ? 2 : 0);
    const uint32_t address = compute(Op::OpConvertPtrToU, long_, {pointer});
    const uint32_t offset = compute(Op::OpISub, long_, {address, start_});
    const uint32_t isPinned = compute(Op::OpULessThan, bool_, {offset, bytes_});
    const uint32_t step = compute(Op::OpSelect, long_, {isPinned, far_, zero_});
    pointer = compute(Op::OpPtrAccessChain, typeOfValue_.at(pointer), {pointer, step});
    emit(one.opcode(), operands);
    return true;
  }

  const uint64_t arena_;
  uint32_t long_ = 0, bool_ = 0, start_ = 0, bytes_ = 0, zero_ = 0, far_ = 0;
  std::map<uint32_t, uint32_t> typeOfValue_;
};

bool has(std::string_view module, bool (*matches)(Op)) {
  for (chip::code::SpirvReader reader(module); const auto one = reader.next();)
    if (matches(one->opcode())) return true;
  return false;
}

}  // namespace

std::string withGpuHabits(std::string module, const void* arena) {
  if (has(module, [](Op opcode) { return opcode == Op::OpReadClockKHR; }))
    module = CycleCounter().edit(module);
  if (!profile().pinnedAtomics && has(module, isAtomic))
    module = PinnedAtomicFaults(reinterpret_cast<uintptr_t>(arena)).edit(module);
  return module;
}

}  // namespace ze_sim
