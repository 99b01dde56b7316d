// Kernels may not recurse. Functions that call each other in a cycle become one loop, which keeps
// their frames on a stack in private memory.
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/DebugInfo.h>

#include "common/kernels.h"
#include "common/pass.h"
#include "compile/aborts.h"

namespace chip::passes {
namespace {

// Each thread has a whole stack, and a GPU keeps room for all its threads at once.
constexpr uint64_t kStackBytes = 4096;
constexpr uint64_t kFewestFrames = 32;
// A frame starts with the number of the block that its call returns to.
constexpr unsigned kReturnToCaller = 0;

class Merger {
 public:
  explicit Merger(ArrayRef<Function*> cycle)
      : module_(*cycle.front()->getParent()), builder_(module_.getContext()) {
    startMergedFunction(cycle);
    for (Function* function : cycle) moveBody(*function);
    for (Function* function : cycle) replaceCalls(*function);
    keepValuesInFrames();
    sizeStack();
    for (Function* function : cycle) writeWrapper(*function);
  }

 private:
  struct Member {
    unsigned firstSlot;  // its parameters, then its result
    ConstantInt* entry = nullptr;
  };

  // void merged(slots, first block): arguments and results pass through the slots.
  void startMergedFunction(ArrayRef<Function*> cycle) {
    SmallVector<Type*> slots;
    for (Function* function : cycle) {
      members_[function] = {static_cast<unsigned>(slots.size())};
      append_range(slots, function->getFunctionType()->params());
      if (!function->getReturnType()->isVoidTy()) slots.push_back(function->getReturnType());
    }
    slotsType_ = StructType::get(module_.getContext(), slots);
    merged_ =
        Function::Create(FunctionType::get(builder_.getVoidTy(),
                                           {builder_.getPtrTy(), builder_.getInt32Ty()}, false),
                         GlobalValue::InternalLinkage, cycle.front()->getName() + ".loop", module_);
    merged_->setCallingConv(CallingConv::SPIR_FUNC);
    merged_->setConvergent();

    builder_.SetInsertPoint(newBlock());
    stack_ = builder_.CreateAlloca(builder_.getInt8Ty());
    depth_ = builder_.CreateAlloca(builder_.getInt32Ty());
    next_ = builder_.CreateAlloca(builder_.getInt32Ty());
    builder_.CreateStore(builder_.getInt32(0), depth_);
    builder_.CreateStore(builder_.getInt32(kReturnToCaller), stack_);
    dispatcher_ = newBlock();
    jumpTo(merged_->getArg(1));

    BasicBlock* done = newBlock();
    ReturnInst::Create(module_.getContext(), done);
    builder_.SetInsertPoint(dispatcher_);
    dispatch_ = builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), next_), done);

    overflow_ = newBlock();
    builder_.SetInsertPoint(overflow_);
    emitAbort(builder_, *cycle.front()->getEntryBlock().getTerminator(),
              "recursion went too deep for the thread's stack");
  }

  BasicBlock* newBlock() { return BasicBlock::Create(module_.getContext(), "", merged_); }

  ConstantInt* addDestination(BasicBlock* block) {
    ConstantInt* number = builder_.getInt32(dispatch_->getNumCases() + 1);
    dispatch_->addCase(number, block);
    return number;
  }

  void jumpTo(Value* destination) {
    builder_.CreateStore(destination, next_);
    builder_.CreateBr(dispatcher_);
  }

  Value* slot(Value* slots, Function& function, unsigned index) {
    return builder_.CreateStructGEP(slotsType_, slots, members_[&function].firstSlot + index);
  }

  Value* changeDepth(int by) {
    Value* depth = builder_.CreateAdd(builder_.CreateLoad(builder_.getInt32Ty(), depth_),
                                      builder_.getInt32(by));
    builder_.CreateStore(depth, depth_);
    return depth;
  }

  uint64_t reserve(Type* type, Align alignment) {
    frameAlignment_ = std::max(frameAlignment_, alignment);
    const uint64_t offset = alignTo(frameBytes_, alignment);
    frameBytes_ = offset + module_.getDataLayout().getTypeAllocSize(type);
    return offset;
  }

  Value* inFrame(uint64_t offset) {
    // sizeStack fills in the frame's type.
    auto* frame = builder_.Insert(GetElementPtrInst::CreateInBounds(
        builder_.getInt8Ty(), stack_, builder_.CreateLoad(builder_.getInt32Ty(), depth_)));
    frames_.push_back(frame);
    return builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), frame, offset);
  }

  Value* receiveParameter(Argument& parameter) {
    Value* value =
        builder_.CreateLoad(parameter.getType(),
                            slot(merged_->getArg(0), *parameter.getParent(), parameter.getArgNo()));
    Type* type = parameter.getParamByValType();
    if (!type) return value;
    const Align alignment = parameter.getParamAlign().valueOrOne();
    Value* copy = inFrame(reserve(type, alignment));
    builder_.CreateMemCpy(copy, alignment, value, alignment,
                          module_.getDataLayout().getTypeAllocSize(type));
    return builder_.CreatePointerCast(copy, parameter.getType());
  }

  void moveBody(Function& function) {
    stripDebugInfo(function);
    const std::vector<Instruction*> body = allOf(function);
    BasicBlock* entry = &function.getEntryBlock();
    members_[&function].entry = addDestination(entry);
    merged_->splice(merged_->end(), &function);
    builder_.SetInsertPoint(entry, entry->begin());
    for (Argument& parameter : function.args())
      parameter.replaceAllUsesWith(receiveParameter(parameter));

    for (Instruction* instruction : body) {
      builder_.SetInsertPoint(instruction);
      // What holds within one call does not hold across the merged ones.
      instruction->setMetadata(LLVMContext::MD_alias_scope, nullptr);
      instruction->setMetadata(LLVMContext::MD_noalias, nullptr);
      if (instruction->isLifetimeStartOrEnd()) {
        instruction->eraseFromParent();
      } else if (auto* local = dyn_cast<AllocaInst>(instruction)) {
        if (local->isArrayAllocation()) refuse(*local, "a local array needs a constant size");
        replaceAndErase(local, inFrame(reserve(local->getAllocatedType(), local->getAlign())));
      } else if (auto* exit = dyn_cast<ReturnInst>(instruction)) {
        if (Value* result = exit->getReturnValue())
          builder_.CreateStore(result, slot(merged_->getArg(0), function, function.arg_size()));
        jumpTo(builder_.CreateLoad(builder_.getInt32Ty(), inFrame(0)));
        exit->eraseFromParent();
      }
    }
  }

  void replaceCalls(Function& callee) {
    for (CallInst* call : callsTo(module_, callee.getName())) {
      if (call->getFunction() != merged_) continue;
      BasicBlock* before = call->getParent();
      BasicBlock* resume = before->splitBasicBlock(call);
      before->getTerminator()->eraseFromParent();

      builder_.SetInsertPoint(before);
      for (const Use& argument : call->args())
        builder_.CreateStore(argument, slot(merged_->getArg(0), callee, argument.getOperandNo()));
      BasicBlock* push = newBlock();
      // sizeStack fills in the limit.
      depthChecks_.push_back(
          cast<Instruction>(builder_.CreateICmpULT(changeDepth(1), builder_.getInt32(0))));
      builder_.CreateCondBr(depthChecks_.back(), push, overflow_);
      builder_.SetInsertPoint(push);
      builder_.CreateStore(addDestination(resume), inFrame(0));
      jumpTo(members_[&callee].entry);

      builder_.SetInsertPoint(call);
      changeDepth(-1);
      replaceAndErase(call, receiveResult(merged_->getArg(0), callee));
    }
  }

  Value* receiveResult(Value* slots, Function& function) {
    Type* type = function.getReturnType();
    if (type->isVoidTy()) return nullptr;
    return builder_.CreateLoad(type, slot(slots, function, function.arg_size()));
  }

  // A value is live across a call exactly when it no longer dominates a use.
  void keepValuesInFrames() {
    const DominatorTree dominators(*merged_);
    for (Instruction* value : allOf(*merged_)) {
      SmallVector<Use*> stale;
      for (Use& use : value->uses())
        if (!dominators.dominates(value, use)) stale.push_back(&use);
      if (stale.empty()) continue;
      Type* type = value->getType();
      const uint64_t offset = reserve(type, module_.getDataLayout().getABITypeAlign(type));
      builder_.SetInsertPoint(*value->getInsertionPointAfterDef());
      builder_.CreateStore(value, inFrame(offset));
      DenseMap<Instruction*, Value*> reloads;  // a phi needs one value for each predecessor
      for (Use* use : stale) {
        auto* place = cast<Instruction>(use->getUser());
        if (auto* phi = dyn_cast<PHINode>(place))
          place = phi->getIncomingBlock(*use)->getTerminator();
        builder_.SetInsertPoint(place);
        Value*& reload = reloads[place];
        if (!reload) reload = builder_.CreateLoad(type, inFrame(offset));
        use->set(reload);
      }
    }
  }

  void sizeStack() {
    Type* frame = ArrayType::get(builder_.getInt8Ty(), alignTo(frameBytes_, frameAlignment_));
    const uint64_t count = std::max(kFewestFrames, kStackBytes / frame->getArrayNumElements());
    stack_->setAllocatedType(ArrayType::get(frame, count));
    stack_->setAlignment(frameAlignment_);
    for (GetElementPtrInst* address : frames_) {
      address->setSourceElementType(frame);
      address->setResultElementType(frame);
    }
    for (Instruction* check : depthChecks_) check->setOperand(1, builder_.getInt32(count));
  }

  void writeWrapper(Function& function) {
    // It may abort now, whatever was known of it before.
    function.setAttributes(function.getAttributes().removeFnAttributes(module_.getContext()));
    function.setConvergent();
    builder_.SetInsertPoint(BasicBlock::Create(module_.getContext(), "", &function));
    Value* slots = builder_.CreateAlloca(slotsType_);
    for (Argument& parameter : function.args())
      builder_.CreateStore(&parameter, slot(slots, function, parameter.getArgNo()));
    callFunction(builder_, merged_->getName(), builder_.getVoidTy(),
                 {slots, members_[&function].entry});
    builder_.CreateRet(receiveResult(slots, function));
  }

  Module& module_;
  IRBuilder<> builder_;
  DenseMap<Function*, Member> members_;
  StructType* slotsType_;
  Function* merged_;
  AllocaInst* stack_;
  AllocaInst* depth_;
  AllocaInst* next_;
  BasicBlock* dispatcher_;
  BasicBlock* overflow_;
  SwitchInst* dispatch_;
  uint64_t frameBytes_ = sizeof(uint32_t);
  Align frameAlignment_{sizeof(uint32_t)};
  std::vector<GetElementPtrInst*> frames_;
  std::vector<Instruction*> depthChecks_;
};

std::vector<std::vector<Function*>> cyclesOf(Module& module) {
  const CallGraph graph(module);
  std::vector<std::vector<Function*>> cycles;
  for (auto component = scc_begin(&graph); !component.isAtEnd(); ++component) {
    if (!component.hasCycle()) continue;
    cycles.emplace_back();
    for (const CallGraphNode* node : *component) cycles.back().push_back(node->getFunction());
  }
  return cycles;
}

void lowerRecursion(Module& module) {
  for (const std::vector<Function*>& cycle : cyclesOf(module)) const Merger merger(cycle);
}

const RegisterPass kPass("chip-lower-recursion", lowerRecursion);

}  // namespace
}  // namespace chip::passes
