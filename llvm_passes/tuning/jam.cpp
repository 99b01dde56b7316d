#include "tuning/jam.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

#include "common/kernels.h"
#include "common/llvm_versions.h"
#include "tuning/neighbours.h"

namespace chip::passes {
namespace {

using Shape = Neighbours::Shape;
using Blocks = SetVector<BasicBlock*>;

Argument& threadIndexOf(Function& function) { return *function.getArg(function.arg_size() - 1); }

void addReachable(Blocks& blocks, const BasicBlock* stop = nullptr) {
  for (size_t next = 0; next < blocks.size(); ++next)
    for (BasicBlock* successor : successors(blocks[next]))
      if (successor != stop) blocks.insert(successor);
}

// Those at whose end a thread can no longer start again.
Blocks blocksAfterEffects(Function& function) {
  Blocks blocks;
  for (Instruction& instruction : instructions(function))
    if (instruction.mayWriteToMemory()) blocks.insert(instruction.getParent());
  addReachable(blocks);
  return blocks;
}

// The first at which the threads may really part ways.
Instruction* firstDivergentBranch(Function& function, const Neighbours& neighbours) {
  const Blocks committed = blocksAfterEffects(function);
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    Instruction* end = block->getTerminator();
    if (neighbours.isUniform(end)) continue;
    if (!isa<BranchInst>(end) || committed.contains(block) ||
        !neighbours.seldomDiffers(end->getOperand(0)))
      return end;
  }
  return nullptr;
}

// Moves all from the branch to its reconvergence into a function, which each thread then calls.
bool outline(Instruction& branch) {
  Function& function = *branch.getFunction();
  BasicBlock* head = SplitBlock(branch.getParent(), &branch);
  const PostDominatorTree postDominators(function);
  const BasicBlock* join = postDominators.getNode(head)->getIDom()->getBlock();
  if (!join) return false;
  Blocks region;
  region.insert(head);
  addReachable(region, join);

  DominatorTree dominators(function);
  SmallVector<BasicBlock*> blocks(region.getArrayRef());
  std::iter_swap(blocks.begin(), min_element(blocks, [&](BasicBlock* one, BasicBlock* other) {
                   return dominators.getNode(one)->getLevel() <
                          dominators.getNode(other)->getLevel();
                 }));
  return CodeExtractor(blocks, &dominators).extractCodeRegion(CodeExtractorAnalysisCache(function));
}

class Jammer {
 public:
  Jammer(Function& function, Function& oneThread, unsigned count)
      : function_(function),
        oneThread_(oneThread),
        count_(count),
        neighbours_(function, threadIndexOf(function), count) {}

  void run() {
    std::vector<Instruction*> originals;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function_))
      append_range(originals, make_pointer_range(*block));
    countUpFrom(threadIndexOf(function_), &*builderAtStart(function_).GetInsertPoint());
    for (Instruction* instruction : originals)
      if (!neighbours_.isUniform(instruction) && !instruction->isTerminator()) copy(*instruction);
    // Only now, as a phi may use a later value.
    for (Instruction* instruction : originals)
      if (neighbours_.shapeOf(instruction) == Shape::Varying) connect(*instruction);
  }

 private:
  Value* valueFor(Value* value, unsigned thread) const {
    const auto found = copies_.find(value);
    return found == copies_.end() ? value : found->second[thread];
  }

  void countUpFrom(Value& first, Instruction* before) {
    IRBuilder<> builder(before);
    SmallVector<Value*> copies{&first};
    for (unsigned thread = 1; thread < count_; ++thread)
      copies.push_back(builder.Insert(BinaryOperator::CreateDisjoint(
          Instruction::Or, &first, ConstantInt::get(first.getType(), thread))));
    copies_[&first] = std::move(copies);
  }

  void copy(Instruction& instruction) {
    Instruction* next = instruction.getNextNode();
    if (neighbours_.shapeOf(&instruction) == Shape::Consecutive)
      return countUpFrom(instruction,
                         isa<PHINode>(next) ? next->getParent()->getFirstNonPHI() : next);
    IRBuilder<> builder(next);
    SmallVector<Value*> copies{&instruction};
    for (unsigned thread = 1; thread < count_; ++thread)
      copies.push_back(builder.Insert(instruction.clone()));
    copies_[&instruction] = std::move(copies);
  }

  void connect(Instruction& original) {
    if (auto* branch = dyn_cast<BranchInst>(&original)) return requireAgreement(*branch);
    for (unsigned thread = 1; thread < count_; ++thread)
      for (Use& operand : cast<Instruction>(valueFor(&original, thread))->operands())
        operand.set(valueFor(operand.get(), thread));
  }

  void requireAgreement(BranchInst& branch) {
    IRBuilder<> builder(&branch);
    Value *all = branch.getCondition(), *any = all;
    for (unsigned thread = 1; thread < count_; ++thread) {
      all = builder.CreateAnd(all, valueFor(branch.getCondition(), thread));
      any = builder.CreateOr(any, valueFor(branch.getCondition(), thread));
    }
    Value* agree = builder.CreateICmpEQ(all, any);
    BasicBlock* block = branch.getParent();
    BasicBlock* rest = SplitBlock(block, &branch);
    ReplaceInstWithInst(block->getTerminator(), BranchInst::Create(rest, oneByOne(), agree));
  }

  BasicBlock* oneByOne() {
    if (oneByOne_) return oneByOne_;
    oneByOne_ = BasicBlock::Create(function_.getContext(), "", &function_);
    IRBuilder<> builder(oneByOne_);
    Instruction* end = builder.CreateRetVoid();
    const auto [body, thread] = insertCountedLoop(builder.getInt64(count_), end);
    builder.SetInsertPoint(body);
    SmallVector<Value*> arguments(make_pointer_range(function_.args()));
    arguments.back() = builder.CreateNUWAdd(arguments.back(), thread);
    callDefinition(builder, oneThread_, arguments);
    LLVMContext& context = function_.getContext();
    MDNode* rolled = MDNode::getDistinct(
        context,
        {nullptr, MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"))});
    rolled->replaceOperandWith(0, rolled);
    body->getParent()->getTerminator()->setMetadata(LLVMContext::MD_loop, rolled);
    return oneByOne_;
  }

  Function& function_;
  Function& oneThread_;
  const unsigned count_;
  const Neighbours neighbours_;
  DenseMap<Value*, SmallVector<Value*>> copies_;
  BasicBlock* oneByOne_ = nullptr;
};

}  // namespace

bool jamNeighbours(Function& function, Function& oneThread, unsigned count) {
  constexpr unsigned kMostRegions = 32;
  for (unsigned regions = 0;; ++regions) {
    Instruction* branch =
        firstDivergentBranch(function, Neighbours(function, threadIndexOf(function), count));
    if (!branch) break;
    if (regions == kMostRegions || !outline(*branch)) return false;
  }
  // The extractor marks the lifetimes of its results, which would keep accesses from merging.
  for (IntrinsicInst* call : allOf<IntrinsicInst>(function))
    if (call->isLifetimeStartOrEnd()) call->eraseFromParent();
  Jammer(function, oneThread, count).run();
  return true;
}

}  // namespace chip::passes
