#include "transforms/linearise.h"

#include <llvm/Analysis/LoopInfo.h>

#include "analysis/regions.h"
#include "common/analyses.h"
#include "transforms/reducible.h"
#include "transforms/slots.h"

namespace chip::passes {
namespace {

// Blocks that a thread runs under one guard, with their own branches between them.
struct Unit {
  Blocks blocks;  // the first is the only way in
  CallInst* collective = nullptr;
  bool needsMembers = false;
};

class Lineariser {
 public:
  Lineariser(const Region& region, Group& group, const LoopInfo& loops, ArrayRef<BasicBlock*> order,
             const DenseMap<BasicBlock*, Slots>& slots)
      : region_(region),
        group_(group),
        loops_(loops),
        slots_(slots),
        kernel_(*region.entry->getParent()),
        builder_(kernel_.getContext()) {
    for (BasicBlock* block : order)
      if (region.blocks.contains(block)) order_.push_back(block);
  }

  void run() {
    findWalkedLoops();
    for (BasicBlock* block : order_) assignToUnit(block);

    builder_.SetInsertPoint(newBlock());
    for (BasicBlock* outside : to_vector(predecessors(region_.entry))) {
      if (!region_.blocks.contains(outside))
        outside->getTerminator()->replaceSuccessorWith(region_.entry, builder_.GetInsertBlock());
    }
    builder_.CreateStore(builder_.getTrue(), flagOf(region_.entry));
    emitLevel(nullptr);
    builder_.CreateBr(region_.exit);
    for (const auto& [collective, isOnPath] : collectives_) group_.predicate(*collective, isOnPath);
  }

 private:
  bool isGroupWork(const BasicBlock* block) const {
    return containsMatch(block, [&](const Value* value) {
      return group_.isCollective(value) || group_.needsMembers(value);
    });
  }

  // The group iterates a loop together if the loop has a convergent operation. Other loops stay
  // inside a unit.
  void findWalkedLoops() {
    for (BasicBlock* block : order_) {
      const Loop* loop = loops_.getLoopFor(block);
      if (!loop || loop->getHeader() != block || !region_.blocks.contains(loop->getLoopLatch()))
        continue;
      if (any_of(loop->blocks(), [&](BasicBlock* b) { return isGroupWork(b); }))
        walkedLoops_.insert(loop);
    }
  }

  const Loop* walkedLoopAround(const Loop* loop) const {
    while (loop && !walkedLoops_.contains(loop)) loop = loop->getParentLoop();
    return loop;
  }

  const Loop* levelOf(BasicBlock* block) const {
    return walkedLoopAround(loops_.getLoopFor(block));
  }

  bool startsWalkedLoop(BasicBlock* block) const {
    return levelOf(block) && levelOf(block)->getHeader() == block;
  }

  // The head of the unit that the block can join: the one that all ways to it come from.
  BasicBlock* unitToJoin(BasicBlock* block) const {
    if (block == region_.entry || isGroupWork(block) || startsWalkedLoop(block)) return nullptr;
    BasicBlock* head = nullptr;
    for (BasicBlock* from : predecessors(block)) {
      BasicBlock* candidate = heads_.lookup(from);
      if (!candidate) continue;  // the back edge of a plain loop
      if (head && head != candidate) return nullptr;
      head = candidate;
    }
    return !units_.at(head).collective && levelOf(head) == levelOf(block) ? head : nullptr;
  }

  void assignToUnit(BasicBlock* block) {
    BasicBlock* head = unitToJoin(block);
    if (!head) head = block;
    heads_[block] = head;
    Unit& unit = units_[head];
    unit.blocks.insert(block);
    for (Instruction& instruction : *block) {
      if (group_.isCollective(&instruction)) unit.collective = cast<CallInst>(&instruction);
      unit.needsMembers |= group_.needsMembers(&instruction);
    }
  }

  BasicBlock* newBlock() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }

  // Set in the threads whose path goes on at this unit.
  Value* flagOf(BasicBlock* head) {
    AllocaInst*& flag = flags_[head];
    if (!flag) {
      flag = entryAlloca(kernel_, builder_.getInt1Ty());
      IRBuilder<>(kernel_.getEntryBlock().getTerminator()).CreateStore(builder_.getFalse(), flag);
    }
    return flag;
  }

  Value* loadFlag(BasicBlock* head) {
    return builder_.CreateLoad(builder_.getInt1Ty(), flagOf(head));
  }

  void emitLevel(const Loop* level) {
    for (BasicBlock* block : order_) {
      const Loop* own = levelOf(block);
      if (own == level && units_.contains(block))
        emitUnit(units_.at(block));
      else if (startsWalkedLoop(block) && walkedLoopAround(own->getParentLoop()) == level)
        emitLoop(*own);
    }
  }

  void emitLoop(const Loop& loop) {
    BasicBlock* start = newBlock();
    builder_.CreateBr(start);
    builder_.SetInsertPoint(start);
    emitLevel(&loop);
    Value* again = group_.any(builder_, loadFlag(loop.getHeader()));
    BasicBlock* after = newBlock();
    builder_.CreateCondBr(again, start, after);
    builder_.SetInsertPoint(after);
  }

  // Inactive threads need no value, and a stale one would stay live around the whole loop.
  void clearSlots(const Unit& unit, SmallVector<AllocaInst*> Slots::* kind) {
    for (BasicBlock* block : unit.blocks) {
      for (AllocaInst* slot : slots_.lookup(block).*kind)
        builder_.CreateStore(Constant::getNullValue(slot->getAllocatedType()), slot);
    }
  }

  void emitUnit(const Unit& unit) {
    BasicBlock* head = unit.blocks.front();
    BasicBlock* next = newBlock();
    Value* isOnPath = loadFlag(head);
    builder_.CreateStore(builder_.getFalse(), flagOf(head));
    clearSlots(unit, &Slots::results);
    if (unit.needsMembers) group_.tellMembers(builder_, *head, isOnPath);
    if (unit.collective) {
      collectives_.emplace_back(unit.collective, isOnPath);
      builder_.CreateBr(head);
    } else {
      builder_.CreateCondBr(isOnPath, head, next);
    }
    redirectExits(unit, isOnPath, next);
    if (!startsWalkedLoop(head)) clearSlots(unit, &Slots::phis);
  }

  // Every way out of the unit leads to `next`, and sets the flag of where it went before.
  void redirectExits(const Unit& unit, Value* isOnPath, BasicBlock* next) {
    MapVector<BasicBlock*, SmallVector<BasicBlock*>> sourcesByTarget;
    for (BasicBlock* block : unit.blocks) {
      for (BasicBlock* target : successors(block))
        if (!unit.blocks.contains(target) || startsWalkedLoop(target))
          sourcesByTarget[target].push_back(block);
    }
    for (const auto& [target, sources] : sourcesByTarget) {
      BasicBlock* edge = next;
      if (target != region_.exit && sourcesByTarget.size() == 1) {
        builder_.SetInsertPoint(next);
        builder_.CreateStore(builder_.CreateOr(loadFlag(target), isOnPath), flagOf(target));
      } else if (target != region_.exit) {
        builder_.SetInsertPoint(edge = newBlock());
        builder_.CreateStore(builder_.getTrue(), flagOf(target));
        builder_.CreateBr(next);
      }
      for (BasicBlock* source : sources)
        source->getTerminator()->replaceSuccessorWith(target, edge);
    }
    builder_.SetInsertPoint(next);
  }

  const Region& region_;
  Group& group_;
  const LoopInfo& loops_;
  const DenseMap<BasicBlock*, Slots>& slots_;
  Function& kernel_;
  IRBuilder<> builder_;
  std::vector<BasicBlock*> order_;
  DenseSet<const Loop*> walkedLoops_;
  DenseMap<BasicBlock*, BasicBlock*> heads_;
  DenseMap<BasicBlock*, Unit> units_;
  DenseMap<BasicBlock*, AllocaInst*> flags_;
  std::vector<std::pair<CallInst*, Value*>> collectives_;
};

// Gives the allocas, the return and each collective operation a block of their own. In LCSSA form
// a value leaves a loop only through a phi, so a thread that left early keeps its own.
void normalise(Function& kernel, const Group& group) {
  makeReducible(kernel);
  Analyses().run(kernel, "mergereturn,loop-simplify,lcssa");
  BasicBlock& entry = kernel.getEntryBlock();
  for (AllocaInst* local : allOf<AllocaInst>(kernel))
    if (local != &entry.front()) local->moveBefore(&entry.front());
  entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  if (allOf<ReturnInst>(kernel).empty())
    ReturnInst::Create(kernel.getContext(), BasicBlock::Create(kernel.getContext(), "", &kernel));
  for (Instruction* instruction : allOf(kernel)) {
    if (!isa<ReturnInst>(instruction) && !group.isCollective(instruction)) continue;
    instruction->getParent()->splitBasicBlock(instruction);
    if (Instruction* next = instruction->getNextNode()) next->getParent()->splitBasicBlock(next);
  }
}

std::vector<DivergentBranch> branchesToLinearise(Function& kernel, const Group& group) {
  auto branches = divergentBranchesOver(
      kernel, [&](const Value* value) { return group.needsConvergence(value); });
  std::erase_if(branches, [&](const DivergentBranch& branch) {
    return group.releasesReturnedThreads() && succ_size(branch.block) == 2 &&
           any_of(successors(branch.block), returnsAtOnce);
  });
  return branches;
}

std::vector<Region> regionsToLinearise(Function& kernel, const Group& group) {
  if (branchesToLinearise(kernel, group).empty()) return {};
  normalise(kernel, group);
  return divergentRegions(kernel, branchesToLinearise(kernel, group));
}

}  // namespace

Blocks blocksToLinearise(Function& kernel, const Group& group) {
  Blocks blocks;
  for (const Region& region : regionsToLinearise(kernel, group)) blocks.set_union(region.blocks);
  return blocks;
}

void linearise(Function& kernel, Group& group) {
  const std::vector<Region> regions = regionsToLinearise(kernel, group);
  if (regions.empty()) return;
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  const auto order = to_vector(ReversePostOrderTraversal(&kernel));
  const auto slots = moveValuesToSlots(kernel);
  for (const Region& region : regions) Lineariser(region, group, loops, order, slots).run();
  Analyses().run(kernel, "mem2reg,instsimplify,early-cse,adce");
}

}  // namespace chip::passes
