// A loop down a column takes one instruction for each address if it steps a pointer, and two if it
// steps an index. This must come before reassociation, which forgets that the index cannot wrap.
//
//   loop: %x = load (%p + sext(%k * %n + %j))   =>   loop: %at = phi [%p + %j], [%at + %n]
//                                                          %x = load %at
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/PatternMatch.h>

#include "common/analyses.h"
#include "common/calls.h"
#include "common/pass.h"
#include "support/text.h"
#include "targets/nvidia/ptx.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

// Each costs a register more than its index would.
constexpr size_t kMostPointers = 2;

// An index of the form `counter * pitch + offset`, in arithmetic that does not wrap.
struct Column {
  GetElementPtrInst* address;
  PHINode* counter = nullptr;
  Value* pitch = nullptr;
  SmallVector<Value*> offsets;
};

bool countsByOne(Value* value, const Loop& loop) {
  auto* phi = dyn_cast<PHINode>(value);
  return phi && phi->getParent() == loop.getHeader() &&
         match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
               m_NSWAdd(m_Specific(phi), m_One()));
}

bool addTerms(Value* sum, const Loop& loop, Column& column) {
  if (loop.isLoopInvariant(sum)) {
    column.offsets.push_back(sum);
    return true;
  }
  Value *left = nullptr, *right = nullptr;
  if (match(sum, m_NSWAdd(m_Value(left), m_Value(right))))
    return addTerms(left, loop, column) && addTerms(right, loop, column);
  if (column.counter || !match(sum, m_NSWMul(m_Value(left), m_Value(right)))) return false;
  if (loop.isLoopInvariant(left)) std::swap(left, right);
  if (!countsByOne(left, loop) || !loop.isLoopInvariant(right) || isa<Constant>(right))
    return false;
  column.counter = cast<PHINode>(left);
  column.pitch = right;
  return true;
}

// Each is accessed in every iteration, so its index in the first does not wrap either.
std::vector<Column> columnsOf(const Loop& loop, const DominatorTree& dominators) {
  SetVector<GetElementPtrInst*> addresses;
  for (BasicBlock* block : loop.blocks()) {
    if (!dominators.dominates(block, loop.getLoopLatch())) continue;
    for (Instruction& access : *block) {
      if (auto* address = dyn_cast_or_null<GetElementPtrInst>(getLoadStorePointerOperand(&access)))
        addresses.insert(address);
    }
  }
  std::vector<Column> columns;
  for (GetElementPtrInst* address : addresses) {
    Column column{address};
    Value* index = nullptr;
    if (address->getNumIndices() == 1 && addressSpaceOf(address) != kShared &&
        loop.isLoopInvariant(address->getPointerOperand()) &&
        match(address->getOperand(1), m_SExtLike(m_Value(index))) &&
        index->getType()->isIntegerTy(32) && addTerms(index, loop, column) && column.counter)
      columns.push_back(std::move(column));
  }
  return columns;
}

void stepPointer(const Column& column, const Loop& loop) {
  BasicBlock *preheader = loop.getLoopPreheader(), *latch = loop.getLoopLatch();
  IRBuilder<> builder(preheader->getTerminator());
  Type* element = column.address->getSourceElementType();
  Value* first =
      builder.CreateMul(column.counter->getIncomingValueForBlock(preheader), column.pitch);
  for (Value* offset : column.offsets) first = builder.CreateAdd(first, offset);
  PHINode* pointer =
      IRBuilder<>(&loop.getHeader()->front()).CreatePHI(column.address->getType(), 2);
  pointer->addIncoming(builder.CreateGEP(element, column.address->getPointerOperand(), first),
                       preheader);
  // The assembler folds it into each addition only in this form.
  const uint64_t bytes = preheader->getDataLayout().getTypeAllocSize(element);
  Value* step = computeInPtx(builder, concat("mul.wide.s32 $0, $1, ", bytes, ';'),
                             builder.getInt64Ty(), column.pitch);
  builder.SetInsertPoint(latch->getTerminator());
  pointer->addIncoming(builder.CreatePtrAdd(pointer, step), latch);
  replaceAndErase(column.address, pointer);
}

void stepPointers(Module& module) {
  for (Function* function : definitionsOf(module)) {
    Analyses analyses;
    analyses.run(*function, "loop-simplify");
    for (const Loop* loop : analyses.get<LoopAnalysis>(*function).getLoopsInPreorder()) {
      if (!loop->isInnermost() || !loop->isLoopSimplifyForm()) continue;
      const auto columns = columnsOf(*loop, analyses.get<DominatorTreeAnalysis>(*function));
      if (columns.size() > kMostPointers) continue;
      for (const Column& column : columns) stepPointer(column, *loop);
    }
  }
}

const RegisterPass kPass("chip-step-pointers", stepPointers);

}  // namespace
}  // namespace chip::passes
