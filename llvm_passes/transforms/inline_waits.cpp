// Inlines the functions in which a thread may wait for another, since only the kernel itself can
// stop to let other threads run. Small ones that may poll or release for them follow, which
// makes the analyses more exact.
//
//   lock(p);   =>   while (atomicExch(p, 1) != 0) {}
#include "analysis/waits.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool seesOtherThreads(const Value* value) {
  const auto& instruction = *cast<Instruction>(value);
  return (instruction.isVolatile() || isAtomicCall(value)) &&
         !isSelfContained(*instruction.getFunction());
}

void inlineWaits(Module& module) {
  Functions waiting;
  for (Function* function : definitionsOf(module))
    if (hasWaits(*function)) waiting.insert(function);
  if (waiting.empty()) return;
  Functions inlined = withCallers(std::move(waiting));
  const Functions communicating = functionsThatReach(module, seesOtherThreads);
  constexpr uint64_t kLargestHelper = 500;  // in instructions, with its own callees inlined
  DenseMap<Function*, uint64_t> sizes;
  for (Function* function : calleesFirst(module)) {
    if (!communicating.contains(function)) continue;
    uint64_t size = 0;
    for (const Instruction& instruction : instructions(function))
      size += 1 + sizes.lookup(definedCalleeOf(&instruction));
    sizes[function] = std::min(size, kLargestHelper);
    if (size < kLargestHelper) inlined.insert(function);
  }
  inlineEverywhere(module, inlined);
}

const RegisterPass kPass("chip-inline-waits", inlineWaits);

}  // namespace
}  // namespace chip::passes
