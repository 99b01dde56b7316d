// Records the source line of each memory access for the memory checker's reports. Accesses are
// identified by their position, so the blocks must be in their final order.
//
//   load ..., !dbg <app.hip:7>   =>   !spirv.SourceExtension = !{"chip lines... @app.hip\n7\n"}
#include <llvm/IR/DebugInfoMetadata.h>

#include "checker/accesses.h"
#include "code/access_lines.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// An access that was moved or merged has no line, but its address or a user usually has.
code::SourceLine lineOf(const Access& access) {
  SmallVector<const Value*> related{access.instruction, access.address};
  append_range(related, access.instruction->users());
  append_range(related, access.instruction->operand_values());
  for (const Value* candidate : related) {
    const auto* instruction = dyn_cast<Instruction>(candidate);
    const DILocation* at = instruction ? userLocationOf(*instruction) : nullptr;
    if (at && at->getLine() != 0) return {at->getFilename().str(), at->getLine()};
  }
  return {};
}

void recordAccessLines(Module& module) {
  for (Function* kernel : kernelsOf(module)) {
    std::vector<code::SourceLine> lines;
    for (Function* function : functionsReachedFrom(*kernel))
      for (const Access& access : accessesOf(*function)) lines.push_back(lineOf(access));
    if (any_of(lines, [](const code::SourceLine& line) { return line.line != 0; }))
      addRecord(module, code::accessLinesKey(kernel->getName()), code::toText(lines));
  }
}

const RegisterPass kPass("chip-record-access-lines", recordAccessLines);

}  // namespace
}  // namespace chip::passes
