// Where threads are independent, a tuned kernel's work-item runs several neighbouring blocks: one
// row of them all, and then the next. That saves the driver's cost for each block, and walks
// through an image in long lines. This chooses how many, and chip-number-threads does the rest.
//
//   define spir_kernel void @k()   =>   define spir_kernel void @k() "chip-coarsening"="..."
#include "targets/cpu/merge_blocks.h"

#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"
#include "tuning/steps.h"

namespace chip::passes {
namespace {

// A grid-stride loop jumps after each run of a work-item's threads, so longer runs gain more than
// evenly loaded cores do.
constexpr uint32_t kGridStrideFactor = 4;

// A vector of these is at most half a register, so the loop round it would cost as much as it does.
bool accessesOnlyNarrowElements(Function& kernel) {
  return none_of(instructions(kernel), [](Instruction& instruction) {
    const Value* address = getLoadStorePointerOperand(&instruction);
    return address && addressSpaceOf(address) == kGlobal &&
           instruction.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction)) > 2;
  });
}

void mergeBlocks(Module& module, const Job& job) {
  Function& kernel = *kernelsOf(module).front();
  if (!mayMergeBlocks(kernel, job)) return;
  const code::LaunchFacts& facts = job.target.facts;
  const auto& [width, height, depth] = facts.block;
  const uint32_t gridWidth = facts.grid[0].value;
  const uint32_t mostThreads =
      facts.mostThreadsPerItem * (callsTo(module, kRepeat).empty() ? 1 : kGridStrideFactor);
  const uint32_t mostBlocks = std::clamp(mostThreads / (width * height * depth), 1U, gridWidth);
  // Evenly, so that the last work-item has nearly as many.
  const uint32_t blocks = divideCeil(gridWidth, divideCeil(gridWidth, mostBlocks));
  setCoarsening(kernel, {.threadsPerItem = blocks * width, .width = 1});
  Gang gang = gangOf(kernel);
  if (gang.lanes == Gang::kWidestVector && width % (2 * gang.lanes) == 0 &&
      accessesOnlyNarrowElements(kernel)) {
    gang.lanes *= 2;
    setGang(kernel, gang);
  }
}

const RegisterPass kPass("chip-merge-blocks", mergeBlocks);

}  // namespace

bool mayMergeBlocks(const Function& kernel, const Job& job) {
  const Gang gang = gangOf(kernel);
  const code::LaunchFacts& facts = job.target.facts;
  return mayCoarsen(job) && gang.resident == 1 && gang.fitsRows &&
         !(job.target.blocks.isColumn &&
           facts.grid[0].value * facts.block[1] >= code::LaunchFacts::kThreadLimit);
}

}  // namespace chip::passes
