// SPIR-V forbids recursion. Functions that call each other in a cycle become one loop around a
// dispatcher, which keeps their frames on the thread's stack. Each function becomes a wrapper.
//
//   define i32 @sum(i32 %n) {       =>   define i32 @sum(i32 %n) {
//     ... call i32 @sum(...) ...           store i32 %n, ptr %arguments
//                                          call void @__chip_recursion(ptr %arguments, i32 1)
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/DebugInfo.h>

#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "compile/aborts.h"
#include "compile/reconvergence.h"
#include "compile/stack.h"
#include "transforms/resume.h"

namespace chip::passes {
namespace {

// Each thread has a whole stack, and a GPU reserves memory for all its threads at once.
constexpr uint64_t kLeastStackBytes = 4096;
constexpr uint64_t kFewestFrames = 32;

// A frame starts with the number of the block that its call returns to.
constexpr unsigned kReturnToCaller = 0;

// The stack size that the other recursive cycles called from this one need.
uint64_t stackBytesBelow(ArrayRef<Function*> cycle) {
  uint64_t bytes = 0;
  const std::vector<CallInst*> requests = callsTo(*cycle.front()->getParent(), kStackFor);
  if (requests.empty()) return 0;
  const Functions reached = functionsReachedFrom(*cycle.front());
  for (CallInst* request : requests) {
    if (reached.contains(request->getFunction()))
      bytes = std::max(bytes, cast<ConstantInt>(request->getArgOperand(0))->getZExtValue());
  }
  return bytes;
}

class Merger {
 public:
  explicit Merger(ArrayRef<Function*> cycle)
      : module_(*cycle.front()->getParent()),
        builder_(module_.getContext()),
        bytesBelow_(stackBytesBelow(cycle)) {
    const bool reconverges = needsReconvergence(cycle);
    for (Function* function : cycle) {
      Member& member = members_[function];
      if (reconverges) member.stops = splitForReconvergence(*function, cycle);
    }
    startLoop(*cycle.front(), reconverges);
    addSharedPush();
    for (Function* function : cycle) moveIntoLoop(*function);
    for (Function* function : cycle) replaceCalls(*function);
    spillAcrossCuts(*loop_, [&](Type* type) { return slotInFrame(type); });
    fillInSizes();
    for (Function* function : cycle) writeWrapper(*function);
  }

 private:
  struct Member {
    ConstantInt* entry = nullptr;
    uint64_t frameBytes = sizeof(uint32_t);
    StandIn frameSize;
    SmallVector<BasicBlock*> stops;  // for reconvergence
  };

  // void loop(arguments, first block). One buffer takes each call's arguments, and then its result.
  void startLoop(Function& first, bool reconverges) {
    loop_ = Function::Create(
        FunctionType::get(builder_.getVoidTy(), {builder_.getPtrTy(), word()}, false),
        GlobalValue::InternalLinkage, kRecursionLoop, module_);
    loop_->setCallingConv(CallingConv::SPIR_FUNC);
    loop_->setConvergent();
    loop_->addFnAttr(Attribute::NoInline);
    BasicBlock* entry = newBlock();

    builder_.SetInsertPoint(overflow_ = newBlock());
    emitAbort(builder_, abortPlaceOf(builder_, *first.getEntryBlock().getTerminator()),
              "recursion went too deep for the thread's stack (see hipLimitStackSize)");
    builder_.CreateUnreachable();

    builder_.SetInsertPoint(entry);
    frame_ = builder_.CreateAlloca(word());
    next_ = builder_.CreateAlloca(word());
    returnTo_ = builder_.CreateAlloca(word());
    stack_ = callFunction(builder_, kStackFor, builder_.getPtrTy(), builder_.getInt32(0));
    firstFree_ = builder_.CreateLoad(word(), inStack(builder_.getInt32(kStackTop)));
    end_ = builder_.CreateLoad(word(), inStack(builder_.getInt32(kStackEnd)));
    dispatcher_ = newBlock();
    pushFrame(firstFrame_.get(), builder_.getInt32(kReturnToCaller));
    jumpTo(loop_->getArg(1));

    BasicBlock* done = newBlock();
    builder_.SetInsertPoint(done);
    setTop(firstFree_);
    builder_.CreateRetVoid();
    builder_.SetInsertPoint(dispatcher_);
    if (reconverges) {
      Value* goesNext = emitGoesNext(builder_, builder_.CreateLoad(word(), frame_),
                                     builder_.CreateLoad(word(), next_));
      BasicBlock* chosen = newBlock();
      builder_.CreateCondBr(goesNext, chosen, addLatch());
      builder_.SetInsertPoint(chosen);
    }
    dispatch_ = builder_.CreateSwitch(builder_.CreateLoad(word(), next_), done);
  }

  // The one way back to the dispatcher. Its operation keeps the optimiser from making a loop of its
  // own for the lanes that wait their turn.
  BasicBlock* addLatch() {
    IRBuilder<> builder(newBlock());
    callWarpOperation(builder, kSyncWarp, builder.getInt32(0));
    builder.CreateBr(dispatcher_);
    return dispatcher_ = builder.GetInsertBlock();
  }

  // All calls share it: a driver's build time grows faster than the branches in a function.
  void addSharedPush() {
    builder_.SetInsertPoint(push_ = newBlock());
    Value* offset = builder_.CreateLoad(word(), frame_);
    pushFrame(offset, builder_.CreateLoad(word(), returnTo_));
    builder_.CreateBr(dispatcher_);
  }

  IntegerType* word() { return builder_.getInt32Ty(); }
  BasicBlock* newBlock() { return BasicBlock::Create(module_.getContext(), "", loop_); }

  ConstantInt* addDestination(BasicBlock* block) {
    ConstantInt* number = builder_.getInt32(dispatch_->getNumCases() + 1);
    dispatch_->addCase(number, block);
    return number;
  }

  void jumpTo(Value* destination) {
    builder_.CreateStore(destination, next_);
    builder_.CreateBr(dispatcher_);
  }

  Value* inStack(Value* offset) { return builder_.CreateInBoundsPtrAdd(stack_, offset); }

  Value* inFrame(IRBuilderBase& builder, uint64_t offset) {
    Value* frame = builder.CreateInBoundsPtrAdd(stack_, builder.CreateLoad(word(), frame_));
    return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), frame, offset);
  }

  // Only a nested recursive cycle reads the stack's top.
  void setTop(Value* offset) {
    if (bytesBelow_ != 0) builder_.CreateStore(offset, inStack(builder_.getInt32(kStackTop)));
  }

  void enterFrame(Value* offset) {
    builder_.CreateStore(offset, frame_);
    setTop(builder_.CreateAdd(offset, largestFrame_.get()));
  }

  void pushFrame(Value* offset, Value* returnTo) {
    BasicBlock* fits = newBlock();
    builder_.CreateCondBr(
        builder_.CreateICmpULE(builder_.CreateAdd(offset, largestFrame_.get()), end_), fits,
        overflow_);
    builder_.SetInsertPoint(fits);
    enterFrame(offset);
    builder_.CreateStore(returnTo, inFrame(builder_, 0));
  }

  uint64_t reserve(Member& member, Type* type, Align alignment) {
    frameAlignment_ = std::max(frameAlignment_, alignment);
    const uint64_t offset = alignTo(member.frameBytes, alignment);
    member.frameBytes = offset + module_.getDataLayout().getTypeAllocSize(type);
    return offset;
  }

  SpillSlot slotInFrame(Type* type) {
    // The store comes first, and its block tells whose frame it is.
    const auto offset = std::make_shared<uint64_t>();
    const Align alignment = module_.getDataLayout().getABITypeAlign(type);
    return {[=, this](IRBuilderBase& builder, Value* value) {
              *offset = reserve(*owners_.at(builder.GetInsertBlock()), type, alignment);
              builder.CreateStore(value, inFrame(builder, *offset));
            },
            [=, this](IRBuilderBase& builder) {
              return builder.CreateLoad(type, inFrame(builder, *offset));
            }};
  }

  static StructType* argumentsTypeOf(Function& function) {
    return StructType::get(function.getContext(), function.getFunctionType()->params());
  }

  Value* argumentIn(Value* buffer, Function& function, unsigned index) {
    return builder_.CreateStructGEP(argumentsTypeOf(function), buffer, index);
  }

  Value* resultIn(Value* buffer, Function& function) {
    Type* type = function.getReturnType();
    return type->isVoidTy() ? nullptr : builder_.CreateLoad(type, buffer);
  }

  void moveIntoLoop(Function& function) {
    stripDebugInfo(function);
    Member& member = members_[&function];
    const std::vector<Instruction*> body = allOf(function);
    BasicBlock* entry = &function.getEntryBlock();
    member.entry = addDestination(entry);
    member.frameSize = StandIn(word());
    for (BasicBlock& block : function) owners_[&block] = &member;
    loop_->splice(loop_->end(), &function);

    builder_.SetInsertPoint(entry, entry->begin());
    for (Argument& parameter : function.args()) {
      parameter.replaceAllUsesWith(builder_.CreateLoad(
          parameter.getType(), argumentIn(loop_->getArg(0), function, parameter.getArgNo())));
    }
    for (Instruction* instruction : body) {
      builder_.SetInsertPoint(instruction);
      // Alias scopes hold within one call, but not across the merged ones.
      instruction->setMetadata(LLVMContext::MD_alias_scope, nullptr);
      instruction->setMetadata(LLVMContext::MD_noalias, nullptr);
      if (instruction->isLifetimeStartOrEnd()) {
        instruction->eraseFromParent();
      } else if (auto* local = dyn_cast<AllocaInst>(instruction)) {
        if (local->isArrayAllocation()) refuse(*local, "a local array needs a constant size");
        replaceAndErase(local, inFrame(builder_, reserve(member, local->getAllocatedType(),
                                                         local->getAlign())));
      } else if (auto* exit = dyn_cast<ReturnInst>(instruction)) {
        if (Value* result = exit->getReturnValue()) builder_.CreateStore(result, loop_->getArg(0));
        jumpTo(builder_.CreateLoad(word(), inFrame(builder_, 0)));
        exit->eraseFromParent();
      }
    }
    for (BasicBlock* stop : member.stops) {
      builder_.SetInsertPoint(stop->getSinglePredecessor());
      builder_.GetInsertBlock()->getTerminator()->eraseFromParent();
      jumpTo(addDestination(stop));
    }
  }

  void replaceCalls(Function& callee) {
    for (CallInst* call : callsTo(callee)) {
      if (call->getFunction() != loop_) continue;
      BasicBlock* before = call->getParent();
      BasicBlock* resume = before->splitBasicBlock(call);
      Member* caller = owners_.at(before);
      owners_[resume] = caller;
      before->getTerminator()->eraseFromParent();

      builder_.SetInsertPoint(before);
      for (const Use& argument : call->args())
        builder_.CreateStore(argument,
                             argumentIn(loop_->getArg(0), callee, argument.getOperandNo()));
      builder_.CreateStore(
          builder_.CreateAdd(builder_.CreateLoad(word(), frame_), caller->frameSize.get()), frame_);
      builder_.CreateStore(addDestination(resume), returnTo_);
      builder_.CreateStore(members_[&callee].entry, next_);
      builder_.CreateBr(push_);

      builder_.SetInsertPoint(call);
      enterFrame(builder_.CreateSub(builder_.CreateLoad(word(), frame_), caller->frameSize.get()));
      replaceAndErase(call, resultIn(loop_->getArg(0), callee));
    }
  }

  Value* alignedFirstFrame() {
    builder_.SetInsertPoint(cast<Instruction>(end_));
    Value* address = frameAlignment_ <= kStackHeaderBytes
                         ? firstFree_
                         : builder_.CreatePtrToInt(inStack(firstFree_), word());
    return builder_.CreateAdd(
        firstFree_, builder_.CreateAnd(builder_.CreateNeg(address), frameAlignment_.value() - 1));
  }

  void fillInSizes() {
    uint64_t largest = 0;
    for (auto& [function, member] : members_) {
      const uint64_t bytes = alignTo(member.frameBytes, frameAlignment_);
      member.frameSize->replaceAllUsesWith(builder_.getInt32(bytes));
      largest = std::max(largest, bytes);
      const DataLayout& layout = module_.getDataLayout();
      for (Type* type : {cast<Type>(argumentsTypeOf(*function)), function->getReturnType()}) {
        if (type->isVoidTy()) continue;
        bufferBytes_ = std::max<uint64_t>(bufferBytes_, layout.getTypeAllocSize(type));
        bufferAlignment_ = std::max(bufferAlignment_, layout.getABITypeAlign(type));
      }
    }
    largestFrame_->replaceAllUsesWith(builder_.getInt32(largest));
    firstFrame_->replaceAllUsesWith(alignedFirstFrame());
    stack_->setArgOperand(
        0,
        builder_.getInt32(std::max(kLeastStackBytes, (kFewestFrames + 1) * largest) + bytesBelow_));
  }

  void writeWrapper(Function& function) {
    // It may abort now, whatever was known of it before.
    function.setAttributes({});
    function.setConvergent();
    builder_.SetInsertPoint(BasicBlock::Create(module_.getContext(), "", &function));
    AllocaInst* buffer = builder_.CreateAlloca(ArrayType::get(builder_.getInt8Ty(), bufferBytes_));
    buffer->setAlignment(bufferAlignment_);
    for (Argument& parameter : function.args())
      builder_.CreateStore(&parameter, argumentIn(buffer, function, parameter.getArgNo()));
    callDefinition(builder_, *loop_, {buffer, members_[&function].entry});
    builder_.CreateRet(resultIn(buffer, function));
    for (CallInst* call : callsTo(function)) call->setAttributes({});
  }

  Module& module_;
  IRBuilder<> builder_;
  const uint64_t bytesBelow_;
  MapVector<Function*, Member> members_;
  DenseMap<BasicBlock*, Member*> owners_;

  Function* loop_;
  CallInst* stack_;
  Value* firstFree_;  // offsets into the stack, as the loop found them
  Value* end_;
  AllocaInst* frame_;  // the running function's offset
  AllocaInst* next_;   // the dispatcher's operand
  AllocaInst* returnTo_;
  BasicBlock* push_;
  BasicBlock* dispatcher_;
  BasicBlock* overflow_;
  SwitchInst* dispatch_;

  // Known only once every value has its slot.
  StandIn largestFrame_{word()};
  StandIn firstFrame_{word()};
  Align frameAlignment_{sizeof(uint32_t)};
  uint64_t bufferBytes_ = 1;
  Align bufferAlignment_;
};

// Each comes after those that it calls.
std::vector<std::vector<Function*>> cyclesOf(Module& module) {
  CallGraph graph(module);
  // The search starts from this node, and must also find what only a dead function calls.
  for (Function* function : definitionsOf(module))
    graph.getExternalCallingNode()->addCalledFunction(nullptr, graph[function]);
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
