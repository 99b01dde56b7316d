#include "ze_sim/cpu_faults.h"

#include <spirv/unified1/OpenCL.std.h>

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "code/spirv.h"

namespace ze_sim {
namespace {

using spv::Op;
using Words = std::vector<uint32_t>;

constexpr size_t kBoundWord = 3;

class Rewriter {
 public:
  explicit Rewriter(std::string_view module) {
    const chip::code::SpirvInstruction header(module.substr(0, chip::code::kSpirvHeaderBytes));
    for (size_t i = 0; i < header.wordCount(); ++i) words_.push_back(header.word(i));
    for (chip::code::SpirvReader reader(module); const auto instruction = reader.next();)
      hasBarriers_ |= instruction->opcode() == Op::OpControlBarrier;
    for (chip::code::SpirvReader reader(module); const auto instruction = reader.next();) {
      Words operands;
      for (size_t i = 1; i < instruction->wordCount(); ++i)
        operands.push_back(instruction->word(i));
      rewrite(instruction->opcode(), operands);
    }
  }

  std::string result() const {
    return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(uint32_t)};
  }

 private:
  void emit(Op opcode, const Words& operands) {
    words_.push_back((operands.size() + 1) << spv::WordCountShift | static_cast<uint32_t>(opcode));
    words_.insert(words_.end(), operands.begin(), operands.end());
  }

  uint32_t constant(uint32_t type, Words bits) {
    const uint32_t id = words_[kBoundWord]++;
    bits.insert(bits.begin(), {type, id});
    emit(Op::OpConstant, bits);
    return id;
  }

  void rewriteBuiltIn(Words operands) {
    using namespace OpenCLLIB;
    static const std::map<uint32_t, uint32_t> kFull{
        {Native_cos, Cos},     {Native_exp, Exp},   {Native_exp2, Exp2},   {Native_exp10, Exp10},
        {Native_log, Log},     {Native_log2, Log2}, {Native_log10, Log10}, {Native_powr, Powr},
        {Native_rsqrt, Rsqrt}, {Native_sin, Sin},   {Native_sqrt, Sqrt},   {Native_tan, Tan}};
    uint32_t& function = operands.at(3);
    if (function == Native_divide)
      return emit(Op::OpFDiv, {operands[0], operands[1], operands.at(4), operands.at(5)});
    if (kFull.contains(function)) function = kFull.at(function);
    emit(Op::OpExtInst, operands);
  }

  uint32_t computeLong(Op opcode, Words operands) {
    const uint32_t id = words_[kBoundWord]++;
    operands.insert(operands.begin(), {longType_, id});
    emit(opcode, operands);
    return id;
  }

  // The vectoriser assumes that nothing wraps before a sign extension, so the result gets its high
  // bits from unsigned operations: x >> n is (x ^ sign) >>> n ^ sign.
  void shiftWithoutSign(uint32_t result, uint32_t value, uint32_t bits) {
    const uint32_t sign =
        computeLong(Op::OpSNegate, {computeLong(Op::OpShiftRightLogical, {value, long63_})});
    const uint32_t flipped = computeLong(Op::OpBitwiseXor, {value, sign});
    emit(Op::OpBitwiseXor,
         {longType_, result, computeLong(Op::OpShiftRightLogical, {flipped, bits}), sign});
  }

  void widenWithoutSign(uint32_t result, uint32_t value) {
    const uint32_t wide = computeLong(Op::OpUConvert, {value});
    shiftWithoutSign(result, computeLong(Op::OpShiftLeftLogical, {wide, long32_}), long32_);
  }

  void noteTypes(Op opcode, const Words& operands) {
    if (opcode == Op::OpTypePointer &&
        operands.at(1) == static_cast<uint32_t>(spv::StorageClass::Function))
      privatePointers_.insert(operands[0]);
    bool hasResult = false, hasType = false;
    spv::HasResultAndType(opcode, &hasResult, &hasType);
    if (hasType && privatePointers_.contains(operands.at(0)))
      privatePointers_.insert(operands.at(1));
    if (opcode == Op::OpTypeInt && operands.at(1) == 32) ints_.insert(operands[0]);
    if (hasType && ints_.contains(operands.at(0))) ints_.insert(operands.at(1));
  }

  void rewrite(Op opcode, Words operands) {
    noteTypes(opcode, operands);
    if (opcode == Op::OpStore && privatePointers_.contains(operands.at(0))) {
      operands.resize(std::max<size_t>(operands.size(), 3));
      operands[2] |= static_cast<uint32_t>(spv::MemoryAccessMask::Volatile);
    }
    if (opcode == Op::OpExtInst) return rewriteBuiltIn(operands);
    if (opcode == Op::OpShiftRightArithmetic && operands.at(0) == longType_)
      return shiftWithoutSign(operands.at(1), operands.at(2), operands.at(3));
    if (opcode == Op::OpSConvert && operands.at(0) == longType_ && ints_.contains(operands.at(2)))
      return widenWithoutSign(operands[1], operands[2]);
    if (opcode == Op::OpFNegate && hasBarriers_ && negators_.contains(operands.at(0))) {
      const auto [minusOne, minusZero] = negators_.at(operands[0]);
      return emit(Op::OpExtInst, {operands[0], operands.at(1), builtIns_, OpenCLLIB::Fma,
                                  operands.at(2), minusOne, minusZero});
    }
    emit(opcode, operands);
    if (opcode == Op::OpExtInstImport) builtIns_ = operands.at(0);
    if (opcode == Op::OpTypeInt && operands.at(1) == 64) {
      longType_ = operands[0];
      long32_ = constant(longType_, {32, 0});
      long63_ = constant(longType_, {63, 0});
    }
    if (opcode != Op::OpTypeFloat) return;
    const uint32_t type = operands.at(0);
    if (operands.at(1) == 32)
      negators_[type] = {constant(type, {0xbf800000}), constant(type, {0x80000000})};
    if (operands.at(1) == 64)
      negators_[type] = {constant(type, {0, 0xbff00000}), constant(type, {0, 0x80000000})};
  }

  Words words_;
  std::set<uint32_t> privatePointers_;  // and their types
  bool hasBarriers_ = false;
  uint32_t builtIns_ = 0;
  uint32_t longType_ = 0;
  uint32_t long32_ = 0;
  uint32_t long63_ = 0;
  std::set<uint32_t> ints_;                                     // of 32 bits, and their type
  std::map<uint32_t, std::pair<uint32_t, uint32_t>> negators_;  // -1 and -0, by type
};

}  // namespace

std::string avoidCpuFaults(std::string_view module) { return Rewriter(module).result(); }

}  // namespace ze_sim
