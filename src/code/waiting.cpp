#include "code/waiting.h"

#include <unordered_set>

#include "code/spirv.h"

namespace chip::code {
namespace {

using spv::Op;

bool isVolatileLoad(const SpirvInstruction& instruction) {
  return instruction.opcode() == Op::OpLoad && instruction.wordCount() > 4 &&
         instruction.word(4) & static_cast<uint32_t>(spv::MemoryAccessMask::Volatile);
}

bool isAtomicRead(Op opcode) {
  return opcode == Op::OpAtomicFAddEXT ||
         (opcode >= Op::OpAtomicLoad && opcode <= Op::OpAtomicXor && opcode != Op::OpAtomicStore);
}

bool isBranch(Op opcode) {
  return opcode == Op::OpBranch || opcode == Op::OpBranchConditional || opcode == Op::OpSwitch;
}

}  // namespace

// A literal that equals an ID can only make it answer yes.
bool mayWait(std::string_view module) {
  std::unordered_set<uint32_t> labelsSeen, operands, atomicResults;
  bool hasLoop = false, polls = false;
  for (SpirvReader reader(module); const auto instruction = reader.next();) {
    const Op opcode = instruction->opcode();
    if (opcode == Op::OpLabel) labelsSeen.insert(instruction->word(1));
    if (labelsSeen.empty()) continue;
    polls |= opcode == Op::OpMemoryBarrier || isVolatileLoad(*instruction);
    if (isAtomicRead(opcode)) atomicResults.insert(instruction->word(2));
    for (size_t i = isAtomicRead(opcode) ? 3 : 1; i < instruction->wordCount(); ++i) {
      operands.insert(instruction->word(i));
      hasLoop |= isBranch(opcode) && labelsSeen.contains(instruction->word(i));
    }
  }
  for (const uint32_t result : atomicResults) polls |= operands.contains(result);
  return hasLoop && polls;
}

}  // namespace chip::code
