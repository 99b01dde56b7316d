// Makes a kernel one loop around a single barrier, in which each thread resumes where it last
// stopped.
//
// chip-pair-barriers: a GPU counts arrivals at any barrier, so warps in different branches can meet
// at different ones. Running one branch after the other would lose that.
//
//   if (c) { a(); barrier(); b(); }        for (stop = 0;; barrier()) switch (stop) {
//   else   { d(); barrier(); e(); }   =>     case 0: if (c) a(), stop = 1; else d(), stop = 2;
//                                                    break;
//                                            case 1: b(); return;
//                                            case 2: e(); return; }
//
// chip-take-turns: OpenCL and Level Zero promise no forward progress to one warp while another
// spins. So yields are stops too, and a thread stays at its barrier for as long as any other
// yields.
#include "analysis/paired_barriers.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/reducible.h"
#include "transforms/resume.h"
#include "transforms/schedule_lanes.h"
#include "transforms/shared_memory.h"
#include "transforms/whole_warp.h"

namespace chip::passes {
namespace {

// Stops are numbered from one. The other states are the start, the end and staying at a barrier.
constexpr unsigned kStart = 0;
constexpr unsigned kFinished = ~0u;
constexpr unsigned kHeld = ~1u;

void loopAroundOneBarrier(Function& kernel, bool stopsAtYields) {
  LLVMContext& context = kernel.getContext();
  BasicBlock& entry = kernel.getEntryBlock();
  BasicBlock* start = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  SmallVector<std::pair<BasicBlock*, bool>> stops;  // and whether each is a yield
  SmallVector<Instruction*> ends;
  for (Instruction* stop : allOf(kernel)) {
    if (isa<ReturnInst, UnreachableInst>(stop)) ends.push_back(stop);
    if (!isBarrier(stop) && !(stopsAtYields && isYield(stop))) continue;
    stops.emplace_back(stop->getParent(), isYield(stop));
    stop->getParent()->splitBasicBlock(stop);
    stop->eraseFromParent();
  }
  const LiveRanges ranges = liveRangesOf(kernel);

  IRBuilder<> builder(BasicBlock::Create(context, "resume", &kernel));
  PHINode* resumeAt = builder.CreatePHI(builder.getInt32Ty(), 2);
  PHINode* lastStop = builder.CreatePHI(builder.getInt32Ty(), 2);
  SwitchInst* resume = builder.CreateSwitch(resumeAt, start);
  entry.getTerminator()->setSuccessor(0, resume->getParent());

  BasicBlock* wait = BasicBlock::Create(context, "wait", &kernel);
  builder.SetInsertPoint(wait);
  PHINode* stoppedAt = builder.CreatePHI(builder.getInt32Ty(), stops.size());
  PHINode* hasYielded = builder.CreatePHI(builder.getInt1Ty(), stops.size());
  for (const auto& [block, yields] : stops) {
    ConstantInt* number = builder.getInt32(resume->getNumCases() + 1);
    resume->addCase(number, block->getSingleSuccessor());
    block->getTerminator()->setSuccessor(0, wait);
    stoppedAt->addIncoming(number, block);
    hasYielded->addIncoming(builder.getInt1(yields), block);
  }
  // The code after a thread's last barrier must be inside the loop, where the others can wait for
  // it.
  for (Instruction* end : ends) {
    stoppedAt->addIncoming(builder.getInt32(kFinished), end->getParent());
    hasYielded->addIncoming(builder.getFalse(), end->getParent());
    ReplaceInstWithInst(end, BranchInst::Create(wait));
  }
  BasicBlock* meet = BasicBlock::Create(context, "meet", &kernel);
  BasicBlock* done = BasicBlock::Create(context, "done", &kernel);
  ReturnInst::Create(context, done);
  builder.CreateCondBr(builder.CreateICmpEQ(stoppedAt, builder.getInt32(kFinished)), done, meet);

  builder.SetInsertPoint(meet);
  Value* next = stoppedAt;
  if (stopsAtYields && !all_of(make_second_range(stops), std::identity())) {
    resume->addCase(builder.getInt32(kHeld), wait);
    stoppedAt->addIncoming(lastStop, resume->getParent());
    hasYielded->addIncoming(builder.getFalse(), resume->getParent());
    Value* othersYield = BlockVote(kernel).any(builder, hasYielded);
    next = builder.CreateSelect(builder.CreateAnd(othersYield, builder.CreateNot(hasYielded)),
                                builder.getInt32(kHeld), stoppedAt);
  } else {
    emitBarrier(builder);
  }
  builder.CreateBr(resume->getParent());
  for (const auto& [phi, value] : {std::pair(resumeAt, next), {lastStop, stoppedAt}}) {
    phi->addIncoming(builder.getInt32(kStart), &entry);
    phi->addIncoming(value, builder.GetInsertBlock());
  }
  keepAcrossCuts(kernel, ranges);
  Analyses().run(kernel, "mem2reg,adce");
}

void pairBarriers(Module& module, const Job& job) {
  // In recursion, warps come to one barrier in different iterations of the dispatcher's loop.
  const bool recurses = job.kernel.leastStackBytes != 0;
  for (Function* kernel : kernelsOf(module)) {
    if (hasPairedBarriers(*kernel) ||
        (recurses && !divergentBranchesOver(*kernel, isBarrier).empty()))
      loopAroundOneBarrier(*kernel, /*stopsAtYields=*/false);
  }
}

void takeTurns(Module& module) {
  for (Function* kernel : kernelsOf(module)) {
    if (none_of(allOf(*kernel), isYield)) continue;
    // Lanes that stopped at different times would miss each other at a warp operation.
    WholeWarp warp;
    if (!kernel->hasFnAttribute(kScheduledAttribute) && any_of(allOf(*kernel), isWarpOperation))
      linearise(*kernel, warp);
    loopAroundOneBarrier(*kernel, /*stopsAtYields=*/true);
    makeReducible(*kernel);
  }
}

const RegisterPass kPairBarriers("chip-pair-barriers", pairBarriers);
const RegisterPass kTakeTurns("chip-take-turns", takeTurns);

}  // namespace
}  // namespace chip::passes
