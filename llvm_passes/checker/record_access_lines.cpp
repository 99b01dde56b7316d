// Keeps the source line of each memory access for the memory checker's reports. The last pass drops
// debug information and puts the code in its final order, so this looks before and writes after.
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/ValueMap.h>

#include "checker/accesses.h"
#include "code/access_lines.h"
#include "common/kernels.h"
#include "passes.h"

namespace chip::passes {
namespace {

// An access that was moved or merged has no line, but its address or a user usually has.
code::SourceLine lineOf(const Access& access) {
  SmallVector<const Value*> witnesses{access.instruction, access.address};
  append_range(witnesses, access.instruction->users());
  append_range(witnesses, access.instruction->operand_values());
  for (const Value* witness : witnesses) {
    const auto* instruction = dyn_cast<Instruction>(witness);
    const DILocation* at = instruction ? userLocationOf(*instruction) : nullptr;
    if (at && at->getLine() != 0) return {at->getFilename().str(), at->getLine()};
  }
  return {};
}

}  // namespace

void recordAccessLines(Module& module, void (*lastPass)(Module&)) {
  ValueMap<const Value*, code::SourceLine> known;
  for (Function* kernel : kernelsOf(module)) {
    for (const Access& access : accessesOf(*kernel)) known[access.instruction] = lineOf(access);
  }
  lastPass(module);
  for (Function* kernel : kernelsOf(module)) {
    std::vector<code::SourceLine> lines;
    for (const Access& access : accessesOf(*kernel))
      lines.push_back(known.lookup(access.instruction));
    if (any_of(lines, [](const code::SourceLine& line) { return line.line != 0; }))
      addRecord(module, code::accessLinesKey(kernel->getName()), code::toText(lines));
  }
}

}  // namespace chip::passes
