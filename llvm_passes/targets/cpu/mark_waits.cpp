// Finds the loops in which a thread may be waiting for another, and lets other gangs run in them.
#include <llvm/Analysis/LoopInfo.h>

#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

// An update loop offers a new value in each round; a lock offers the same.
bool takesLock(const Instruction& instruction, const Loop& loop) {
  return is_contained({"AtomicExchange", "AtomicCompareExchange"}, spirvNameOf(&instruction)) &&
         loop.hasLoopInvariantOperands(&instruction);
}

bool polls(const Instruction& instruction, const Loop& loop) {
  if (isa<LoadInst>(instruction))
    return instruction.isVolatile() && addressSpaceOf(instruction.getOperand(0)) != kPrivate;
  if (!isAtomicCall(&instruction)) return false;
  const auto* change = dyn_cast<Constant>(cast<CallInst>(instruction).args().end()[-1]);
  return takesLock(instruction, loop) || (change && change->isNullValue());
}

// The instructions of a loop that its branches depend on.
SetVector<Instruction*> decidersOf(const Loop& loop) {
  SetVector<Instruction*> deciders;
  for (BasicBlock* block : loop.blocks()) deciders.insert(block->getTerminator());
  for (size_t i = 0; i < deciders.size(); ++i) {
    for (Value* operand : deciders[i]->operands()) {
      auto* instruction = dyn_cast<Instruction>(operand);
      if (instruction && loop.contains(instruction)) deciders.insert(instruction);
    }
  }
  return deciders;
}

void markWaitsIn(Function& kernel) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  SmallVector<std::pair<BasicBlock*, BasicBlock*>> backEdges;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    bool waitsHere = false;
    for (const Instruction* decider : decidersOf(*loop)) {
      waitsHere |= polls(*decider, *loop);
      if (takesLock(*decider, *loop)) kernel.addFnAttr(kTakesLockAttribute);
    }
    for (BasicBlock* from : predecessors(loop->getHeader()))
      if (waitsHere && loop->contains(from)) backEdges.emplace_back(from, loop->getHeader());
  }
  for (const auto& [latch, header] : backEdges) {
    IRBuilder<> builder(SplitEdge(latch, header)->getTerminator());
    callFunction(builder, kYield, builder.getVoidTy(), {});
  }
}

void markWaits(Module& module) {
  for (Function* kernel : kernelsOf(module)) markWaitsIn(*kernel);
}

const RegisterPass kPass("chip-mark-waits", markWaits);

}  // namespace
}  // namespace chip::passes
