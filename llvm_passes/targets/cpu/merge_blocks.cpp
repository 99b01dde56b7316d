// Where threads are independent, a tuned kernel's work-item runs several neighbouring blocks: one
// row of them all, and then the next. That saves the driver's cost for each block, and walks
// through an image in long lines. This chooses how many, and chip-number-threads does the rest.
//
//   define spir_kernel void @k()   =>   define spir_kernel void @k() "chip-coarsening"="..."
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"
#include "tuning/steps.h"

namespace chip::passes {
namespace {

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
  Gang gang = gangOf(kernel);
  if (!mayCoarsen(job) || gang.resident > 1 || !gang.fitsRows) return;
  const code::LaunchFacts& facts = job.target.facts;
  const auto& [width, height, depth] = facts.block;
  const uint32_t gridWidth = facts.grid[0].value;
  if (job.target.blocks.isColumn && uint64_t{gridWidth} * height >= code::LaunchFacts::kThreadLimit)
    return;
  const uint32_t mostBlocks =
      std::clamp(facts.mostThreadsPerItem / (width * height * depth), 1U, gridWidth);
  // Evenly, so that the last work-item has nearly as many.
  const uint32_t blocks = divideCeil(gridWidth, divideCeil(gridWidth, mostBlocks));
  setCoarsening(kernel, {.threadsPerItem = blocks * width, .width = 1});
  if (gang.lanes == Gang::kWidestVector && width % (2 * gang.lanes) == 0 &&
      accessesOnlyNarrowElements(kernel)) {
    gang.lanes *= 2;
    setGang(kernel, gang);
  }
}

const RegisterPass kPass("chip-merge-blocks", mergeBlocks);

}  // namespace
}  // namespace chip::passes
