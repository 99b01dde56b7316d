// CHIP_CHECK=memory: guards every access. A thread skips a bad one, remembers its first, and goes
// on to report it when it returns, so that no barrier is left waiting and the report's code is
// there only once.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <bit>

#include "checker/bounds.h"
#include "checker/fast_runs.h"
#include "common/analyses.h"
#include "common/atomics.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "common/repeat_until.h"

namespace chip::passes {
namespace {

void addParameters(Function*& kernel, const code::KernelDescription& description) {
  LLVMContext& context = kernel->getContext();
  const unsigned first = description.arguments.size() - code::kCheckArgumentCount;
  for (unsigned i = 0; i < code::kCheckArgumentCount; ++i) {
    insertParameter(kernel, first + i,
                    PointerType::get(context, i == code::kCheckedLaunch ? kPrivate : kGlobal));
  }
  const uint64_t count = description.arguments[first].size / sizeof(uint64_t);
  Type* words = ArrayType::get(Type::getInt64Ty(context), count);
  kernel->addParamAttrs(first, AttrBuilder(context)
                                   .addByValAttr(StructType::create({words}, "checked_launch"))
                                   .addAlignmentAttr(alignof(uint64_t)));
  kernel->addParamAttr(first + code::kValidRanges, Attribute::NoAlias);
  kernel->addParamAttr(first + code::kValidRanges, Attribute::ReadOnly);
}

class Checker {
 public:
  Checker(Function& kernel, const code::KernelDescription& description,
          const std::vector<Access>& accesses)
      : kernel_(kernel), tracker_(kernel, description), builder_(kernel.getContext()) {
    // All the tracing comes first, while the code still has its shape.
    std::vector<Check> checks;
    for (const auto [site, access] : enumerate(accesses)) {
      if (tracker_.readsKnownVariable(access)) continue;
      const Check check{access, site, tracker_.of(access.address),
                        tracker_.mayStray(access.address)};
      if (!isSurelyRight(check)) checks.push_back(check);
    }
    if (checks.empty()) return;
    badAccess_ = zeroedLocal();
    badOffset_ = zeroedLocal();
    endLoopsOnFault(checks);
    FastRuns fastRuns(kernel, conditionsOf(checks));
    for (const Check& check : checks) guard(check);
    fastRuns.join();
    reportOnReturn(accesses.size());
    DominatorTree dominators(kernel);
    PromoteMemToReg({badAccess_, badOffset_}, dominators);
  }

 private:
  struct Check {
    Access access;
    size_t site;
    Bounds bounds;
    bool mayStray;
  };

  static bool isSurelyRight(const Check& check) {
    const auto* offset = dyn_cast<ConstantInt>(check.bounds.offset);
    const auto* size = dyn_cast<ConstantInt>(check.bounds.size);
    return offset && size && !offset->isNegative() &&
           offset->getZExtValue() + check.access.bytes <= size->getZExtValue();
  }

  Type* word() { return builder_.getInt64Ty(); }
  BasicBlock* newBlock() { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }

  AllocaInst* zeroedLocal() {
    AllocaInst* local = entryAlloca(kernel_, word());
    builderAtStart(kernel_).CreateStore(builder_.getInt64(0), local);
    return local;
  }

  Value* hasFaulted() { return builder_.CreateIsNotNull(builder_.CreateLoad(word(), badAccess_)); }

  // A skipped load gives zero, and a loop that waits for another value would never end.
  void endLoopsOnFault(ArrayRef<Check> checks) {
    SetVector<Value*> tainted;
    for (const Check& check : checks) tainted.insert(check.access.instruction);
    for (size_t i = 0; i < tainted.size(); ++i)
      tainted.insert(tainted[i]->user_begin(), tainted[i]->user_end());
    const DominatorTree dominators(kernel_);
    const LoopInfo loops(dominators);
    for (BranchInst* branch : allOf<BranchInst>(kernel_)) {
      const Loop* loop = loops.getLoopFor(branch->getParent());
      if (!loop || !tainted.contains(branch) || !loop->isLoopExiting(branch->getParent())) continue;
      builder_.SetInsertPoint(branch);
      branch->setCondition(builder_.CreateSelect(
          hasFaulted(), builder_.getInt1(!loop->contains(branch->getSuccessor(0))),
          branch->getCondition()));
    }
  }

  Value* fits(Value* offset, Value* size, uint64_t bytes) {
    Value* last = builder_.getInt64(bytes - 1);
    return builder_.CreateICmpULT(
        offset, builder_.CreateSelect(builder_.CreateICmpUGT(size, last),
                                      builder_.CreateSub(size, last), builder_.getInt64(0)));
  }

  DenseMap<Instruction*, Value*> conditionsOf(ArrayRef<Check> checks) {
    DenseMap<Instruction*, Value*> conditions;
    for (const auto& [access, site, bounds, mayStray] : checks) {
      builder_.SetInsertPoint(access.instruction);
      conditions[access.instruction] = bounds.size == builder_.getInt64(0)
                                           ? nullptr
                                           : fits(bounds.offset, bounds.size, access.bytes);
    }
    return conditions;
  }

  // A binary search for the last range that starts at or before the address.
  Value* isInValidRange(Value* address, uint64_t bytes) {
    const auto field = [&](Value* range, unsigned which) {
      return builder_.CreateLoad(word(),
                                 builder_.CreateInBoundsGEP(ArrayType::get(word(), 2),
                                                            tracker_.parameter(code::kValidRanges),
                                                            {range, builder_.getInt32(which)}));
    };
    Value* count = tracker_.launchWord(offsetof(code::CheckedLaunchHeader, rangeCount));
    RepeatUntil loop(builder_);
    Value* low = loop.carry(builder_.getInt64(0));
    Value* high = loop.carry(count);
    Value* middle = builder_.CreateLShr(builder_.CreateAdd(low, high), 1);
    Value* isBelow = builder_.CreateICmpULT(address, field(middle, 0));
    Value* nextLow = builder_.CreateSelect(isBelow, low, middle);
    Value* nextHigh = builder_.CreateSelect(isBelow, middle, high);
    loop.end(builder_.CreateICmpULE(builder_.CreateSub(nextHigh, nextLow), builder_.getInt64(1)),
             {nextLow, nextHigh});
    Value* offset = builder_.CreateSub(address, field(nextLow, 0));
    return fits(offset, field(nextLow, 1), bytes);
  }

  Value* isValidAnywhere(const Access& access) {
    // An earlier guard may have replaced the address.
    Value* pointer = access.instruction->getOperand(isa<StoreInst>(access.instruction) ? 1 : 0);
    Value* address = builder_.CreatePtrToInt(pointer, word());
    const bool mayBeGlobal = is_contained({kGlobal, kGeneric}, addressSpaceOf(pointer));
    Value* valid = mayBeGlobal ? isInValidRange(address, access.bytes) : builder_.getFalse();
    for (Value* variable : tracker_.variablesInReachOf(pointer)) {
      Value* start = builder_.CreatePtrToInt(
          builder_.CreateAddrSpaceCast(variable, pointer->getType()), word());
      valid = builder_.CreateOr(
          fits(builder_.CreateSub(address, start), tracker_.of(variable).size, access.bytes),
          valid);
    }
    return valid;
  }

  void remember(const Check& check) {
    constexpr uint64_t kLastSite = (1 << 19) - 1;
    const code::AccessWord access{.kind = check.access.kind,
                                  .bytes = check.access.bytes,
                                  .site = std::min<uint64_t>(check.site, kLastSite)};
    Value* faultedBefore = hasFaulted();
    const auto keepFirst = [&](AllocaInst* local, Value* value) {
      builder_.CreateStore(
          builder_.CreateSelect(faultedBefore, builder_.CreateLoad(word(), local), value), local);
    };
    keepFirst(badAccess_, builder_.CreateOr(check.bounds.origin, std::bit_cast<uint64_t>(access)));
    keepFirst(badOffset_, check.bounds.offset);
  }

  void guard(const Check& check) {
    Instruction* instruction = check.access.instruction;
    BasicBlock* head = instruction->getParent();
    BasicBlock* allowed = head->splitBasicBlock(instruction);
    BasicBlock* rest = allowed->splitBasicBlock(instruction->getNextNode());
    head->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(head);
    const auto allowIf = [&](Value* condition) {
      BasicBlock* otherwise = newBlock();
      builder_.CreateCondBr(condition, allowed, otherwise);
      builder_.SetInsertPoint(otherwise);
    };
    allowIf(fits(check.bounds.offset, check.bounds.size, check.access.bytes));
    if (check.mayStray) {
      Value* mayStray = builder_.CreateIsNotNull(builder_.CreateAnd(check.bounds.origin, 1));
      allowIf(builder_.CreateAnd(isValidAnywhere(check.access), mayStray));
    }
    remember(check);
    builder_.CreateBr(rest);
    if (instruction->use_empty()) return;

    // A skipped compare-and-swap seems to succeed.
    PHINode* result = IRBuilder<>(rest, rest->begin()).CreatePHI(instruction->getType(), 2);
    instruction->replaceAllUsesWith(result);
    result->addIncoming(instruction, allowed);
    result->addIncoming(spirvNameOf(instruction) == "AtomicCompareExchange"
                            ? instruction->getOperand(5)
                            : Constant::getNullValue(instruction->getType()),
                        builder_.GetInsertBlock());
  }

  void reportOnReturn(uint64_t siteCount) {
    BasicBlock* end = newBlock();
    for (ReturnInst* exit : allOf<ReturnInst>(kernel_))
      ReplaceInstWithInst(exit, BranchInst::Create(end));
    builder_.SetInsertPoint(end);
    builder_.SetInsertPoint(builder_.CreateRetVoid());
    const auto onlyIf = [&](Value* condition) {
      builder_.SetInsertPoint(
          SplitBlockAndInsertIfThen(condition, builder_.GetInsertPoint(), /*Unreachable=*/false));
    };
    onlyIf(hasFaulted());
    onlyIf(builder_.CreateIsNull(emitAtomic(builder_, "AtomicExchange", builder_.getInt32Ty(),
                                            tracker_.parameter(code::kClaim), Scope::Device,
                                            builder_.getInt32(1))));
    uint64_t index = 0;
    // In the order of code::BadAccess.
    const auto write = [&](Value* value) {
      builder_.CreateStore(
          builder_.CreateZExt(value, word()),
          builder_.CreateConstInBoundsGEP1_64(word(), tracker_.parameter(code::kReport), index++),
          /*isVolatile=*/true);
    };
    write(builder_.CreateLoad(word(), badAccess_));
    write(builder_.CreateLoad(word(), badOffset_));
    write(builder_.getInt64(siteCount));
    for (const char* builtIn : {"LocalInvocationId", "WorkgroupId"})
      for (unsigned axis = 0; axis < 3; ++axis) write(emitIndex(builder_, builtIn, axis));
    emitFence(builder_, Scope::System);
    write(tracker_.launchWord(offsetof(code::CheckedLaunchHeader, launch)));
  }

  Function& kernel_;
  BoundsTracker tracker_;
  IRBuilder<> builder_;
  AllocaInst* badAccess_ = nullptr;  // a code::AccessWord, or zero
  AllocaInst* badOffset_ = nullptr;
};

void checkMemory(Module& module, const Job& job) {
  const code::KernelDescription& description = job.kernel;
  for (Function* kernel : kernelsOf(module)) {
    addParameters(kernel, description);
    expandConstantExpressions(*kernel);
    const Checker checker(*kernel, description, accessesOf(*kernel));
    expandConstantExpressions(*kernel);
    Analyses().run(*kernel, "instsimplify,early-cse,adce");
  }
}

const RegisterPass kPass("chip-check-memory", checkMemory);

}  // namespace
}  // namespace chip::passes
