#include "analysis/thread_table.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "analysis/thread_indices.h"
#include "analysis/waits.h"
#include "common/built_ins.h"

namespace chip::passes {

ThreadTable::ThreadTable(Function& kernel, const std::array<uint32_t, 3>& block)
    : block_(block), dominators_(kernel) {}

// A value is unknown while it is being computed, and so is whatever a loop derives from itself.
const ThreadTable::Column& ThreadTable::columnOf(Value* value) {
  const auto [entry, isNew] = columns_.try_emplace(value, threads_, dyn_cast<ConstantInt>(value));
  if (isNew && isa<Instruction>(value) && value->getType()->isIntegerTy())
    entry->second = compute(*cast<Instruction>(value));
  return entry->second;
}

ThreadTable::Column ThreadTable::compute(Instruction& instruction) {
  Column column(threads_);
  if (auto* phi = dyn_cast<PHINode>(&instruction)) {
    for (unsigned thread = 0; thread < threads_; ++thread)
      column[thread] = incomingValue(*phi, thread);
  } else if (const auto axis = isa<CallInst>(instruction)
                                   ? axisOf(&instruction, "LocalInvocationId")
                                   : std::nullopt) {
    const uint32_t strides[] = {1, block_[0], block_[0] * block_[1]};
    for (unsigned thread = 0; thread < threads_; ++thread) {
      column[thread] = ConstantInt::get(cast<IntegerType>(instruction.getType()),
                                        thread / strides[*axis] % block_[*axis]);
    }
  } else if (isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst>(instruction)) {
    const SimplifyQuery query = SimplifyQuery(instruction.getDataLayout()).getWithoutUndef();
    for (unsigned thread = 0; thread < threads_; ++thread) {
      SmallVector<Value*, 3> operands(instruction.operands());
      for (Value*& operand : operands)
        if (ConstantInt* known = columnOf(operand)[thread]) operand = known;
      if (any_of(operands, IsaPred<Constant>)) {
        column[thread] = dyn_cast_or_null<ConstantInt>(
            simplifyInstructionWithOperands(&instruction, operands, query));
      }
    }
  }
  return column;
}

ConstantInt* ThreadTable::incomingValue(PHINode& phi, unsigned thread) {
  ConstantInt* only = nullptr;
  for (const auto& [from, incoming] : zip(phi.blocks(), phi.incoming_values())) {
    if (!mayRun(from, thread) || !mayBranch(from, phi.getParent(), thread)) continue;
    ConstantInt* value = columnOf(incoming)[thread];
    if (!value || (only && only != value)) return nullptr;
    only = value;
  }
  return only;
}

bool ThreadTable::mayBranch(BasicBlock* from, const BasicBlock* to, unsigned thread) {
  const auto* branch = dyn_cast<BranchInst>(from->getTerminator());
  if (!branch || branch->isUnconditional()) return true;
  const ConstantInt* condition = columnOf(branch->getCondition())[thread];
  return !condition || branch->getSuccessor(condition->isZero()) == to;
}

bool ThreadTable::mayRun(BasicBlock* block, unsigned thread) {
  for (const DomTreeNode* node = dominators_[block]; node; node = node->getIDom()) {
    BasicBlock* from = node->getBlock()->getSinglePredecessor();
    if (from && !mayBranch(from, node->getBlock(), thread)) return false;
  }
  return true;
}

const ThreadTable::Footprint& ThreadTable::footprintOf(Instruction& access) {
  const auto [entry, isNew] = footprints_.try_emplace(&access);
  Footprint& footprint = entry->second;
  if (!isNew) return footprint;
  const DataLayout& layout = access.getDataLayout();
  int64_t constant = 0;
  SmallVector<std::pair<const Column*, int64_t>> terms;
  const Value* pointer = accessedAddressOf(access)->stripPointerCasts();
  while (const auto* element = dyn_cast<GEPOperator>(pointer)) {
    for (auto index = gep_type_begin(element); index != gep_type_end(element); ++index) {
      if (StructType* fields = index.getStructTypeOrNull()) {
        constant += static_cast<int64_t>(layout.getStructLayout(fields)->getElementOffset(
            cast<ConstantInt>(index.getOperand())->getZExtValue()));
      } else {
        terms.emplace_back(&columnOf(index.getOperand()), index.getSequentialElementStride(layout));
      }
    }
    pointer = element->getPointerOperand()->stripPointerCasts();
  }
  if (!isa<Argument, GlobalVariable>(pointer)) return footprint;
  footprint.offsets.resize(threads_);
  for (unsigned thread = 0; thread < threads_; ++thread) {
    if (!mayRun(access.getParent(), thread)) continue;
    int64_t& offset = footprint.offsets[thread].emplace(constant);
    for (const auto& [indices, stride] : terms) {
      const ConstantInt* index = (*indices)[thread];
      if (!index || !index->getValue().isSignedIntN(32)) return footprint;
      offset += index->getSExtValue() * stride;
    }
  }
  footprint.base = pointer;
  return footprint;
}

bool ThreadTable::keepsLanesApart(Instruction& first, Instruction& second) {
  const Footprint &a = footprintOf(first), &b = footprintOf(second);
  if (!a.base || a.base != b.base) return false;
  const int64_t firstBytes = bytesAccessedBy(first), secondBytes = bytesAccessedBy(second);
  for (const auto [thread, start] : enumerate(a.offsets)) {
    const size_t warp = alignDown(thread, kWarpSize);
    for (size_t lane = warp; start && lane < std::min<size_t>(warp + kWarpSize, threads_); ++lane) {
      const std::optional<int64_t> other = b.offsets[lane];
      if (lane != thread && other && *other < *start + firstBytes && *start < *other + secondBytes)
        return false;
    }
  }
  return true;
}

}  // namespace chip::passes
