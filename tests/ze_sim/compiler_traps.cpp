#include "ze_sim/compiler_traps.h"

#include <set>

#include "code/spirv.h"
#include "ze_sim/profile.h"

namespace ze_sim {
namespace {

using chip::code::SpirvInstruction;
using spv::Op;

// Each set holds some types, and the values that have them.
struct Kinds {
  void note(const SpirvInstruction& one) {
    const Op opcode = one.opcode();
    if (opcode == Op::OpTypeFloat && one.word(2) == 64) doubles.insert(one.word(1));
    if (opcode == Op::OpTypeInt && one.word(2) == 16) shorts.insert(one.word(1));
    if (opcode == Op::OpTypePointer &&
        spv::StorageClass{one.word(2)} == spv::StorageClass::CrossWorkgroup)
      globalPointers.insert(one.word(1));
    if (opcode == Op::OpUConvert && shorts.contains(one.word(3))) widenedShorts.insert(one.word(2));
    bool hasResult = false, hasType = false;
    spv::HasResultAndType(opcode, &hasResult, &hasType);
    for (std::set<uint32_t>* kind : {&shorts, &globalPointers})
      if (hasType && kind->contains(one.word(1))) kind->insert(one.word(2));
  }

  std::set<uint32_t> doubles, shorts, globalPointers;
  std::set<uint32_t> widenedShorts;
};

bool isCachedVolatileLoad(const SpirvInstruction& one) {
  constexpr auto kVolatile = static_cast<uint32_t>(spv::MemoryAccessMask::Volatile);
  constexpr auto kUncached = static_cast<uint32_t>(spv::MemoryAccessMask::Nontemporal);
  return one.opcode() == Op::OpLoad && one.wordCount() > 4 &&
         (one.word(4) & (kVolatile | kUncached)) == kVolatile;
}

}  // namespace

std::string_view compilerTrapIn(std::string_view module, bool emulatesDoubles) {
  Kinds kinds;
  bool needsSubGroups = false;
  for (chip::code::SpirvReader reader(module); const auto one = reader.next();) {
    kinds.note(*one);
    const Op opcode = one->opcode();
    needsSubGroups |= opcode == Op::OpExecutionMode &&
                      spv::ExecutionMode{one->word(2)} == spv::ExecutionMode::SubgroupSize;
    // CHIP takes only a device with sub-groups of 32 for one of Intel's.
    if (profile().subgroups && isCachedVolatileLoad(*one) &&
        kinds.globalPointers.contains(one->word(3)))
      return "a volatile load would be served by a stale cache";
    if (opcode >= Op::OpSubgroupShuffleINTEL && opcode <= Op::OpSubgroupShuffleXorINTEL &&
        kinds.widenedShorts.contains(one->word(3)))
      return "the shuffle of a 16-bit value might move under a branch";
    if (emulatesDoubles && (opcode == Op::OpConvertSToF || opcode == Op::OpConvertUToF) &&
        kinds.doubles.contains(one->word(1)))
      return "an emulated conversion to double might hang";
  }
  if (emulatesDoubles && needsSubGroups && !kinds.doubles.empty())
    return "emulated doubles would be wrong in sub-groups of 32";
  return {};
}

}  // namespace ze_sim
