// Lets one work-item run several threads, for a block that is too large for the driver. Work-item i
// of n runs the threads i, i + n and so on, in turn, each up to its next barrier. As n is a
// multiple of 32, a warp stays in one sub-group and one turn. Barriers are convergent by now.
//
//   a(); barrier(); b();   =>   do {
//                                 for (turn = 0; turn < folds; ++turn)
//                                   switch (resumeAt[turn]) { case 0: a(); ... case 1: b(); ... }
//                               } while (anyStopped && (barrier(), true));
#include <llvm/Transforms/Utils/Local.h>

#include "common/analyses.h"
#include "common/job.h"
#include "common/pass.h"
#include "transforms/block_shape.h"
#include "transforms/reducible.h"
#include "transforms/resume.h"

namespace chip::passes {
namespace {

constexpr uint32_t kStart = 0;
constexpr uint32_t kFinished = UINT32_MAX;

class Folder {
 public:
  Folder(Function& kernel, const std::array<Value*, 3>& blockSizes, uint32_t folds)
      : kernel_(kernel), sizes_(blockSizes), folds_(folds) {}

  void run() {
    const std::vector<AllocaInst*> locals = allOf<AllocaInst>(kernel_);
    const std::vector<CallInst*> calls = allOf<CallInst>(kernel_);
    const std::vector<ReturnInst*> returns = allOf<ReturnInst>(kernel_);
    const auto barriers = to_vector(make_filter_range(calls, isBarrier));

    Value* thread = beginTurn(locals);
    replaceBlockShape(calls, indicesOfThread(builder_, thread, sizes_[0], sizes_[1]), sizes_);
    // Without barriers, each thread ends before the next starts.
    if (!barriers.empty())
      for (AllocaInst* local : locals) replaceAndErase(local, copyForTurn(*local));
    SwitchInst* resume = dispatch(thread);

    for (ReturnInst* end : returns) stopAt(end, kFinished);
    for (CallInst* barrier : barriers) {
      const uint32_t number = resume->getNumCases();
      BasicBlock* before = barrier->getParent();
      resume->addCase(builder_.getInt32(number), before->splitBasicBlock(barrier));
      barrier->eraseFromParent();
      stopAt(before->getTerminator(), number);
    }
    endTurn(!barriers.empty());
    spillAcrossCuts(kernel_, [&](Type* type) { return slotFor(type); });
    makeReducible(kernel_);
  }

 private:
  BasicBlock* newBlock(StringRef name) {
    return BasicBlock::Create(kernel_.getContext(), name, &kernel_);
  }

  AllocaInst* oneForEachTurn(Type* type) {
    return entryAlloca(kernel_, ArrayType::get(type, folds_));
  }

  Value* elementOf(IRBuilderBase& builder, AllocaInst* array, Value* turn) const {
    return builder.CreateInBoundsGEP(array->getAllocatedType(), array, {builder.getInt32(0), turn});
  }

  // Gives the thread's place in the block's linear order.
  Value* beginTurn(ArrayRef<AllocaInst*> locals) {
    start_ = &kernel_.getEntryBlock();
    auto* entry = BasicBlock::Create(kernel_.getContext(), "", &kernel_, start_);
    builder_.SetInsertPoint(BranchInst::Create(round_, entry));
    for (AllocaInst* local : locals) local->moveBefore(*entry, builder_.GetInsertPoint());
    resumeAt_ = oneForEachTurn(builder_.getInt32Ty());
    for (uint32_t turn = 0; turn < folds_; ++turn)
      builder_.CreateStore(builder_.getInt32(kStart),
                           elementOf(builder_, resumeAt_, builder_.getInt32(turn)));

    builder_.SetInsertPoint(newBlock("turn"));
    BranchInst::Create(builder_.GetInsertBlock(), round_);
    turn_ = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    turn_->addIncoming(builder_.getInt32(0), round_);
    anyStopped_ = builder_.CreatePHI(builder_.getInt1Ty(), 2);
    anyStopped_->addIncoming(builder_.getFalse(), round_);
    Value* first = builder_.CreateMul(turn_, emitIndex(builder_, "WorkgroupSize", 0));
    return builder_.CreateAdd(first, emitIndex(builder_, "LocalInvocationId", 0));
  }

  Value* copyForTurn(AllocaInst& local) {
    for (User* user : make_early_inc_range(local.users())) {
      auto* marker = cast<Instruction>(user);
      if (marker->isLifetimeStartOrEnd()) marker->eraseFromParent();
    }
    const DataLayout& layout = kernel_.getDataLayout();
    const uint64_t bytes = alignTo(*local.getAllocationSize(layout), local.getAlign());
    Type* type = local.getAllocatedType();
    if (layout.getTypeAllocSize(type) != bytes)
      type = wordsFor(layout, ArrayType::get(builder_.getInt8Ty(), bytes), local.getAlign());
    AllocaInst* copies = oneForEachTurn(type);
    copies->setAlignment(local.getAlign());
    return elementOf(builder_, copies, turn_);
  }

  // A thread that has finished, or is past the end of the block, skips its turn.
  SwitchInst* dispatch(Value* thread) {
    Value* threads = builder_.CreateMul(builder_.CreateMul(sizes_[0], sizes_[1]), sizes_[2]);
    Value* saved =
        builder_.CreateLoad(builder_.getInt32Ty(), elementOf(builder_, resumeAt_, turn_));
    SwitchInst* resume =
        builder_.CreateSwitch(builder_.CreateSelect(builder_.CreateICmpULT(thread, threads), saved,
                                                    builder_.getInt32(kFinished)),
                              stopped_);
    resume->addCase(builder_.getInt32(kStart), start_);
    stoppedAt_ = IRBuilder<>(stopped_).CreatePHI(builder_.getInt32Ty(), 2);
    stoppedAt_->addIncoming(builder_.getInt32(kFinished), resume->getParent());
    return resume;
  }

  void stopAt(Instruction* terminator, uint32_t number) {
    stoppedAt_->addIncoming(builder_.getInt32(number), terminator->getParent());
    ReplaceInstWithInst(terminator, BranchInst::Create(stopped_));
  }

  void endTurn(bool hasBarriers) {
    BasicBlock *afterRound = newBlock("afterRound"), *done = newBlock("done");
    builder_.SetInsertPoint(stopped_);
    builder_.CreateStore(stoppedAt_, elementOf(builder_, resumeAt_, turn_));
    Value* anyStopped = builder_.CreateOr(
        anyStopped_, builder_.CreateICmpNE(stoppedAt_, builder_.getInt32(kFinished)));
    Value* next = builder_.CreateAdd(turn_, builder_.getInt32(1));
    turn_->addIncoming(next, stopped_);
    anyStopped_->addIncoming(anyStopped, stopped_);
    builder_.CreateCondBr(builder_.CreateICmpULT(next, builder_.getInt32(folds_)),
                          turn_->getParent(), afterRound);
    ReturnInst::Create(kernel_.getContext(), done);
    if (!hasBarriers) return void(BranchInst::Create(done, afterRound));

    BasicBlock* meet = newBlock("meet");
    BranchInst::Create(meet, done, anyStopped, afterRound);
    builder_.SetInsertPoint(meet);
    emitBarrier(builder_);
    builder_.CreateBr(round_);
  }

  // SPIR-V's booleans have no size, so they are kept as bytes.
  SpillSlot slotFor(Type* type) {
    Type* stored = type->isIntOrIntVectorTy(1) ? type->getWithNewBitWidth(8) : type;
    AllocaInst* slots = oneForEachTurn(stored);
    return {[=, this](IRBuilderBase& builder, Value* value) {
              builder.CreateStore(builder.CreateZExt(value, stored),
                                  elementOf(builder, slots, turn_));
            },
            [=, this](IRBuilderBase& builder) {
              return builder.CreateTrunc(
                  builder.CreateLoad(stored, elementOf(builder, slots, turn_)), type);
            }};
  }

  Function& kernel_;
  const std::array<Value*, 3> sizes_;
  const uint32_t folds_;
  IRBuilder<> builder_{kernel_.getContext()};
  BasicBlock* const round_ = newBlock("round");
  BasicBlock* const stopped_ = newBlock("stopped");
  BasicBlock* start_ = nullptr;
  AllocaInst* resumeAt_ = nullptr;
  PHINode* turn_ = nullptr;
  PHINode* anyStopped_ = nullptr;
  PHINode* stoppedAt_ = nullptr;
};

void foldThreads(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module)) {
    const auto sizes = appendBlockSizes(kernel);
    removeUnreachableBlocks(*kernel);
    Analyses().run(*kernel, "mem2reg");
    Folder(*kernel, sizes, job.target.folds).run();
  }
}

const RegisterPass kPass("chip-fold-threads", foldThreads);

}  // namespace
}  // namespace chip::passes
