// PoCL runs a block as one loop over its threads between each two barriers, and adds barriers to
// uniform loops. What lives across one goes to memory, and an address from there means a gather.
// PoCL can recompute such values, but gets that wrong and has it turned off (see the OpenCL
// backend's quirks), so this does it. Each stretch makes its indices from `threadIdx ^ zero`, with
// a zero of its own, which PoCL sees through only after it has stopped merging and hoisting them.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/UniformityAnalysis.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/divergence.h"
#include "jit/shared_memory.h"
#include "passes.h"

namespace chip::passes {
namespace {

constexpr unsigned kDeepestExpression = 12;

bool isThreadIndex(const Value* value) { return spirvNameOf(value) == "BuiltInLocalInvocationId"; }

class Recomputer {
 public:
  explicit Recomputer(Function& kernel)
      : uniformity_(analyses_.get<UniformityInfoAnalysis>(kernel)),
        loops_(analyses_.get<LoopAnalysis>(kernel)),
        dominators_(analyses_.get<DominatorTreeAnalysis>(kernel)) {
    const auto order = to_vector(ReversePostOrderTraversal(&kernel));
    for (BasicBlock* block : order) for_each(*block, [&](Instruction& i) { classify(i); });
    cell_ = addSharedArray(*kernel.getParent(), "unknown", 1);
    IRBuilder<> builder = builderAtStart(kernel);
    // Launches have no global offset.
    zero_ = callSpirv(builder, "BuiltInGlobalOffset", builder.getInt64Ty(), builder.getInt32(0));
    for (BasicBlock* block : order) rewrite(*block);
  }

 private:
  // An index is cheap arithmetic on threadIdx and on values that all threads share.
  void classify(Instruction& instruction) {
    const bool isCheap =
        isa<CastInst, ICmpInst, GetElementPtrInst, SelectInst, BinaryOperator>(instruction) &&
        !instruction.isIntDivRem() && !instruction.getType()->isFloatingPointTy();
    if (!isThreadIndex(&instruction) && (!isCheap || uniformity_.isUniform(&instruction))) return;
    unsigned depth = 1;
    for (const Use& operand : instruction.operands()) {
      if (depths_.contains(operand))
        depth = std::max(depth, depths_[operand] + 1);
      else if (uniformity_.isDivergentUse(operand))
        return;
    }
    if (depth <= kDeepestExpression) depths_[&instruction] = depth;
  }

  // No load is merged with one on the other side of a barrier, nor hoisted past one.
  Value* freshZero(Instruction* before) {
    IRBuilder<> builder(before);
    Value* unknown = builder.CreateLoad(builder.getInt32Ty(), cell_);
    return builder.CreateAnd(zero_, builder.CreateZExt(unknown, zero_->getType()));
  }

  // Null where the block carries on the stretch of the one that dominates it.
  Value* zeroAtStart(BasicBlock& block, BasicBlock& dominator) {
    Instruction* start = &*block.getFirstInsertionPt();
    const Loop* left = loops_.getLoopFor(&dominator);
    if (left && !left->contains(&block)) return freshZero(start);
    if (!loops_.isLoopHeader(&block)) return nullptr;
    if (any_of(loops_.getLoopFor(&block)->blocks(),
               [](BasicBlock* b) { return containsMatch(b, isBarrier); }))
      return freshZero(start);
    // Before PoCL has added its barriers, only a counter keeps the zero inside the loop.
    for (PHINode& counter : block.phis()) {
      if (!counter.getType()->isIntegerTy() || !uniformity_.isUniform(&counter)) continue;
      IRBuilder<> builder(start);
      return builder.CreateAnd(zero_, builder.CreateZExt(&counter, zero_->getType()));
    }
    return nullptr;
  }

  Value* recomputed(Value* value, Value* zero, Instruction* before,
                    DenseMap<Value*, Value*>& made) {
    if (!depths_.contains(value)) return value;
    if (Value* earlier = made.lookup(value)) return earlier;
    IRBuilder<> builder(before);
    if (isThreadIndex(value)) return made[value] = builder.CreateXor(value, zero);
    Instruction* copy = cast<Instruction>(value)->clone();
    for (Use& operand : copy->operands()) operand.set(recomputed(operand, zero, before, made));
    return made[value] = builder.Insert(copy);
  }

  void rewrite(BasicBlock& block) {
    const auto instructions = to_vector(make_pointer_range(block));
    Value* zero = nullptr;
    if (const DomTreeNode* parent = dominators_.getNode(&block)->getIDom()) {
      zero = zeroAtStart(block, *parent->getBlock());
      if (!zero) zero = zeroAtEnd_.lookup(parent->getBlock());
    }

    DenseMap<Value*, Value*> made;
    for (Instruction* instruction : instructions) {
      if (isBarrier(instruction)) {
        zero = freshZero(instruction->getNextNode());
        made.clear();
      }
      if (!zero || isa<PHINode>(instruction) || depths_.contains(instruction)) continue;
      for (Use& operand : instruction->operands())
        operand.set(recomputed(operand, zero, instruction, made));
    }
    zeroAtEnd_[&block] = zero;
  }

  Analyses analyses_;
  UniformityInfo& uniformity_;
  LoopInfo& loops_;
  DominatorTree& dominators_;
  DenseMap<const Value*, unsigned> depths_;  // of the values that are indices
  Value* zero_;
  GlobalVariable* cell_;
  DenseMap<const BasicBlock*, Value*> zeroAtEnd_;
};

}  // namespace

void recomputeIndices(Module& module) {
  for (Function* kernel : kernelsOf(module)) const Recomputer recomputer(*kernel);
}

}  // namespace chip::passes
