// The assembler computes an address that is the same for all threads in its uniform registers, and
// then copies it to ordinary ones again for each load. So this steps a pointer that seems to vary.
//
//   loop: %x = load (%p + 4 * %k)          =>   loop: %at = phi [%p], [%at + 8]
//         %y = load (%p + 4 * %k + 4)                 %x = load %at
//         %k += 2                                     %y = load (%at + 4)
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "common/analyses.h"
#include "common/calls.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// One address can stay in its registers, and each pointer takes two more.
constexpr size_t kFewestPointers = 2, kMostPointers = 4;

// Loads at constant distances from one address, which moves by a constant step.
struct Walk {
  const SCEVAddRecExpr* address;
  SmallVector<std::pair<LoadInst*, ConstantInt*>> loads = {};
};

bool variesByThread(const SCEV* term) {
  const auto* unknown = dyn_cast<SCEVUnknown>(term);
  if (!unknown || isa<Argument, Constant>(unknown->getValue())) return false;
  const auto* read = dyn_cast<IntrinsicInst>(unknown->getValue());
  return !read || !is_contained(
                      {Intrinsic::nvvm_read_ptx_sreg_ctaid_x, Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                       Intrinsic::nvvm_read_ptx_sreg_ctaid_z},
                      read->getIntrinsicID());
}

void addToWalks(LoadInst& load, const Loop& loop, ScalarEvolution& evolution,
                std::vector<Walk>& walks) {
  const auto* address = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(load.getPointerOperand()));
  if (load.getPointerAddressSpace() != kGlobal || !address || address->getLoop() != &loop ||
      !isa<SCEVConstant>(address->getStepRecurrence(evolution)) ||
      SCEVExprContains(address, variesByThread))
    return;
  for (Walk& walk : walks) {
    if (const auto* distance =
            dyn_cast<SCEVConstant>(evolution.getMinusSCEV(address, walk.address)))
      return walk.loads.push_back({&load, distance->getValue()});
  }
  walks.push_back({address, {{&load, IRBuilder<>(&load).getInt64(0)}}});
}

// The assembler does not know that these masks have no lane in common.
Value* varyingZero(IRBuilderBase& builder) {
  return builder.CreateAnd(
      builder.CreateIntrinsic(builder.getInt32Ty(), Intrinsic::nvvm_read_ptx_sreg_lanemask_lt, {}),
      builder.CreateIntrinsic(builder.getInt32Ty(), Intrinsic::nvvm_read_ptx_sreg_lanemask_gt, {}));
}

void stepPointer(const Walk& walk, const Loop& loop, ScalarEvolution& evolution) {
  BasicBlock *before = loop.getLoopPredecessor(), *latch = loop.getLoopLatch();
  SCEVExpander expander(evolution, before->getDataLayout(), "");
  if (!expander.isSafeToExpandAt(walk.address->getStart(), before->getTerminator())) return;
  Type* type = walk.address->getType();
  Value* first = expander.expandCodeFor(walk.address->getStart(), type, before->getTerminator());
  PHINode* pointer = IRBuilder<>(&loop.getHeader()->front()).CreatePHI(type, 2);
  Value* step = cast<SCEVConstant>(walk.address->getStepRecurrence(evolution))->getValue();
  IRBuilder<> builder(before->getTerminator());
  first = builder.CreatePtrAdd(first, varyingZero(builder));
  Value* next = IRBuilder<>(latch->getTerminator()).CreatePtrAdd(pointer, step);
  for (BasicBlock* from : predecessors(loop.getHeader()))
    pointer->addIncoming(from == latch ? next : first, from);
  for (const auto& [load, distance] : walk.loads)
    load->setOperand(LoadInst::getPointerOperandIndex(),
                     IRBuilder<>(load).CreatePtrAdd(pointer, distance));
}

void stepPointersIn(Function& kernel) {
  Analyses analyses;
  ScalarEvolution& evolution = analyses.get<ScalarEvolutionAnalysis>(kernel);
  for (const Loop* loop : analyses.get<LoopAnalysis>(kernel).getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->getLoopPredecessor() || !loop->getLoopLatch()) continue;
    std::vector<Walk> walks;
    for (BasicBlock* block : loop->blocks()) {
      for (Instruction& instruction : *block)
        if (auto* load = dyn_cast<LoadInst>(&instruction))
          addToWalks(*load, *loop, evolution, walks);
    }
    erase_if(walks, [](const Walk& walk) { return walk.loads.size() == 1; });
    if (walks.size() < kFewestPointers || walks.size() > kMostPointers) continue;
    for (const Walk& walk : walks) stepPointer(walk, *loop, evolution);
  }
}

// Another function's arguments may vary by thread.
void stepUniformPointers(Module& module) {
  for (Function* function : definitionsOf(module))
    if (function->getCallingConv() == CallingConv::PTX_Kernel) stepPointersIn(*function);
}

const RegisterPass kPass("chip-step-uniform-pointers", stepUniformPointers);

}  // namespace
}  // namespace chip::passes
