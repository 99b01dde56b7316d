// In a grid-stride loop each gang would touch one cache line after another a whole grid apart.
// Where the iterations share nothing but their index, all the gangs do the first, then the second,
// and so on.
//
//   for (i = first; i < 4000; i += 1024) body(i);   =>   i = first + @__chip_repeat(4) * 1024;
//                                                        if (i < 4000) body(i);
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include "common/analyses.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"
#include "targets/cpu/merge_blocks.h"

namespace chip::passes {
namespace {

// Shorter steps stay within the reach of the prefetchers.
constexpr int64_t kLeastStep = 1024;

struct GridStride {
  PHINode* index;
  int64_t step, limit;
};

// The code round the loop will run once for each iteration.
bool canBeRepeated(const Instruction& instruction) {
  if (instruction.mayHaveSideEffects()) return false;
  const auto* load = dyn_cast<LoadInst>(&instruction);
  if (!load) return !instruction.mayReadFromMemory();
  const auto* parameter = dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
  return (parameter && parameter->hasByValAttr()) ||
         load->hasMetadata(LLVMContext::MD_invariant_load);
}

std::optional<GridStride> gridStrideOf(const Loop& loop, ScalarEvolution& evolution) {
  using namespace PatternMatch;
  BasicBlock* latch = loop.getLoopLatch();
  if (!latch || loop.getExitingBlock() != latch || !loop.getLoopPreheader() ||
      !hasSingleElement(loop.getHeader()->phis()))
    return std::nullopt;
  PHINode* index = &*loop.getHeader()->phis().begin();
  Value* next = index->getIncomingValueForBlock(latch);
  const auto* branch = dyn_cast<BranchInst>(latch->getTerminator());
  const auto* test = branch ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  const APInt *step = nullptr, *bound = nullptr;
  if (!test || !match(next, m_Add(m_Specific(index), m_APInt(step))) ||
      !match(test->getOperand(1), m_APInt(bound)) ||
      !is_contained<Value*>({index, next}, test->getOperand(0)) ||
      index->getType()->getIntegerBitWidth() < 32 || !step->isIntN(30) || !bound->isIntN(30))
    return std::nullopt;

  const auto order = branch->getSuccessor(0) == loop.getHeader() ? test->getPredicate()
                                                                 : test->getInversePredicate();
  if (!ICmpInst::isLT(order) && !ICmpInst::isLE(order)) return std::nullopt;
  const GridStride stride{index, step->getSExtValue(),
                          bound->getSExtValue() + ICmpInst::isLE(order) +
                              (test->getOperand(0) == index ? step->getSExtValue() : 0)};
  // Then the first iteration passes the same test as the others, and no index overflows.
  const APInt latestStart = evolution.getUnsignedRangeMax(
      evolution.getSCEV(index->getIncomingValueForBlock(loop.getLoopPreheader())));
  if (stride.step < kLeastStep || latestStart.uge(stride.limit) || !isInt<32>(2 * stride.limit))
    return std::nullopt;
  return stride;
}

void interchange(Function& kernel, const Loop& loop, const GridStride& stride) {
  IRBuilder<> builder = builderAtStart(kernel);
  Value* round = emitRepeat(builder, builder.getInt32(divideCeil(stride.limit, stride.step)));
  BasicBlock* preheader = loop.getLoopPreheader();
  Type* type = stride.index->getType();
  builder.SetInsertPoint(preheader->getTerminator());
  Value* index = builder.CreateNSWAdd(
      stride.index->getIncomingValueForBlock(preheader),
      builder.CreateNSWMul(builder.CreateZExt(round, type), ConstantInt::get(type, stride.step)));
  ReplaceInstWithInst(loop.getLoopLatch()->getTerminator(),
                      BranchInst::Create(loop.getExitBlock()));
  replaceAndErase(stride.index, index);
  returnIf(builder, builder.CreateICmpUGE(index, ConstantInt::get(type, stride.limit)));
}

void interchangeGridStrides(Module& module, const Job& job) {
  Function& kernel = *kernelsOf(module).front();
  if (!mayMergeBlocks(kernel, job) || !allOf<AllocaInst>(kernel).empty()) return;
  Analyses().run(kernel, "loop-simplify");
  Analyses analyses;
  const LoopInfo& loops = analyses.get<LoopAnalysis>(kernel);
  if (!hasSingleElement(loops)) return;
  const Loop& loop = **loops.begin();
  if (!all_of(instructions(kernel),
              [&](const Instruction& one) { return loop.contains(&one) || canBeRepeated(one); }))
    return;
  if (const auto stride = gridStrideOf(loop, analyses.get<ScalarEvolutionAnalysis>(kernel)))
    interchange(kernel, loop, *stride);
}

const RegisterPass kPass("chip-interchange-grid-strides", interchangeGridStrides);

}  // namespace
}  // namespace chip::passes
