// CHIP_CHECK=memory: guards every access. A thread skips a bad access, records its first, and
// reports it when the kernel returns. So no barrier is left waiting, and the reporting code exists
// only once.
//
//   %x = load i32, ptr %p   =>   br i1 (%offset < %size - 3), %allowed, %bad
//                                allowed: %loaded = load i32, ptr %p
//                                bad:     <record the access, if it is the first>
//                                rest:    %x = phi [%loaded, %allowed], [0, %bad]
#include <llvm/Analysis/LoopInfo.h>

#include <bit>

#include "checker/bounds.h"
#include "checker/fast_runs.h"
#include "checker/report.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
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

// The values that the checks in every function use. The kernel supplies them.
struct CheckState {
  explicit CheckState(LLVMContext& context)
      : validRanges(PointerType::get(context, kGlobal)),
        rangeCount(Type::getInt64Ty(context)),
        badAccess(PointerType::get(context, kPrivate)),
        badOffset(PointerType::get(context, kPrivate)) {}

  StandIn validRanges;
  StandIn rangeCount;
  StandIn badAccess;  // a variable of the thread's: a code::AccessWord, or zero
  StandIn badOffset;
};

// Guards the accesses of one function.
class Checker {
 public:
  Checker(Function& function, const code::KernelDescription& description, const CheckState& state,
          bool localAddressesEscape)
      : function_(function),
        tracker_(function, description),
        builder_(function.getContext()),
        state_(state),
        mayReachCallersVariables_(localAddressesEscape && !isKernel(function)) {}

  void run(ArrayRef<Access> accesses, size_t firstSite) {
    // Bounds are traced first, before the guards change the CFG.
    SetVector<Value*> unreliable;
    for (CallInst* call : allOf<CallInst>(function_)) {
      if (!definedCalleeOf(call)) continue;
      tracker_.passBounds(*call);
      unreliable.insert(call);
    }
    std::vector<Check> checks;
    for (const auto [index, access] : enumerate(accesses)) {
      if (tracker_.readsKnownVariable(access)) continue;
      const Check check{access, firstSite + index, tracker_.of(access.address),
                        tracker_.mayLeaveBounds(access.address)};
      if (isProvablyInBounds(check)) continue;
      checks.push_back(check);
      unreliable.insert(access.instruction);
    }
    endLoopsOnFault(std::move(unreliable));
    FastRuns fastRuns(function_, conditionsOf(checks));
    for (const Check& check : checks) guard(check);
    fastRuns.join();
  }

 private:
  struct Check {
    Access access;
    size_t site;
    Bounds bounds;
    bool mayLeaveBounds;
  };

  static bool isProvablyInBounds(const Check& check) {
    const auto* offset = dyn_cast<ConstantInt>(check.bounds.offset);
    const auto* size = dyn_cast<ConstantInt>(check.bounds.size);
    return offset && size && !offset->isNegative() &&
           offset->getZExtValue() + check.access.bytes <= size->getZExtValue();
  }

  Type* word() { return builder_.getInt64Ty(); }
  BasicBlock* newBlock() { return BasicBlock::Create(function_.getContext(), "", &function_); }

  Value* hasFaulted() {
    return builder_.CreateIsNotNull(builder_.CreateLoad(word(), state_.badAccess.get()));
  }

  // A skipped load gives zero, so a loop that waits for another value would never end. Such a loop
  // also exits once the thread has faulted.
  void endLoopsOnFault(SetVector<Value*> tainted) {
    for (size_t i = 0; i < tainted.size(); ++i)
      tainted.insert(tainted[i]->user_begin(), tainted[i]->user_end());
    const DominatorTree dominators(function_);
    const LoopInfo loops(dominators);
    for (BranchInst* branch : allOf<BranchInst>(function_)) {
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
    for (const auto& [access, site, bounds, mayLeaveBounds] : checks) {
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
      return builder_.CreateLoad(
          word(), builder_.CreateInBoundsGEP(ArrayType::get(word(), 2), state_.validRanges.get(),
                                             {range, builder_.getInt32(which)}));
    };
    RepeatUntil loop(builder_);
    Value* low = loop.carry(builder_.getInt64(0));
    Value* high = loop.carry(state_.rangeCount.get());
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
    // A function does not know where its callers' variables lie, so only the null page is ruled
    // out.
    if (mayReachCallersVariables_ && addressSpaceOf(pointer) != kGlobal) {
      constexpr uint64_t kNullPageBytes = 4096;
      return addressSpaceOf(pointer) == kGeneric
                 ? builder_.CreateICmpUGE(address, builder_.getInt64(kNullPageBytes))
                 : builder_.getTrue();
    }
    for (Value* variable : tracker_.variablesInReachOf(pointer)) {
      Value* start = builder_.CreatePtrToInt(
          builder_.CreateAddrSpaceCast(variable, pointer->getType()), word());
      valid = builder_.CreateOr(
          fits(builder_.CreateSub(address, start), tracker_.of(variable).size, access.bytes),
          valid);
    }
    return valid;
  }

  void recordFault(const Check& check) {
    constexpr uint64_t kLastSite = (1 << 19) - 1;
    const code::AccessWord access{.kind = check.access.kind,
                                  .bytes = check.access.bytes,
                                  .site = std::min<uint64_t>(check.site, kLastSite)};
    Value* faultedBefore = hasFaulted();
    const auto keepFirst = [&](Value* local, Value* value) {
      builder_.CreateStore(
          builder_.CreateSelect(faultedBefore, builder_.CreateLoad(word(), local), value), local);
    };
    keepFirst(state_.badAccess.get(),
              builder_.CreateOr(check.bounds.origin, std::bit_cast<uint64_t>(access)));
    keepFirst(state_.badOffset.get(), check.bounds.offset);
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
    if (check.mayLeaveBounds) {
      Value* mayLeaveBounds = builder_.CreateIsNotNull(builder_.CreateAnd(check.bounds.origin, 1));
      allowIf(builder_.CreateAnd(isValidAnywhere(check.access), mayLeaveBounds));
    }
    recordFault(check);
    builder_.CreateBr(rest);
    if (instruction->use_empty()) return;

    // A skipped compare-and-swap appears to succeed, so that its retry loop ends.
    PHINode* result = IRBuilder<>(rest, rest->begin()).CreatePHI(instruction->getType(), 2);
    instruction->replaceAllUsesWith(result);
    result->addIncoming(instruction, allowed);
    result->addIncoming(spirvNameOf(instruction) == "AtomicCompareExchange"
                            ? instruction->getOperand(5)
                            : Constant::getNullValue(instruction->getType()),
                        builder_.GetInsertBlock());
  }

  Function& function_;
  BoundsTracker tracker_;
  IRBuilder<> builder_;
  const CheckState& state_;
  bool mayReachCallersVariables_;
};

// Whether the address of a shared or private variable may come to a function by way of memory.
bool localAddressesEscape(Function* function) {
  return any_of(allOf<CastInst>(*function), [](const CastInst* cast) {
    return isa<AddrSpaceCastInst, PtrToIntInst>(cast) &&
           is_contained({kPrivate, kShared}, addressSpaceOf(cast->getOperand(0)));
  });
}

void supplyState(const CheckState& state, const code::KernelDescription& description) {
  supplyFromKernels(*state.validRanges, [&](Function* kernel) {
    return checkParameter(*kernel, description, code::kValidRanges);
  });
  supplyFromKernels(*state.rangeCount, [&](Function* kernel) {
    return loadLaunchWord(*kernel, description, offsetof(code::CheckedLaunchHeader, rangeCount));
  });
  for (Value* variable : {state.badAccess.get(), state.badOffset.get()}) {
    supplyFromKernels(*variable, [](Function* kernel) {
      AllocaInst* local = entryAlloca(*kernel, Type::getInt64Ty(kernel->getContext()));
      IRBuilder<> builder = builderAtStart(*kernel);
      builder.CreateStore(builder.getInt64(0), local);
      return local;
    });
  }
}

void checkMemory(Module& module, const Job& job) {
  for (Function* function : definitionsOf(module)) {
    expandConstantExpressions(*function);
    if (isKernel(*function))
      addParameters(function, job.kernel);
    else
      addBoundsParameters(function);
  }
  Function& kernel = *kernelsOf(module).front();
  const Functions functions = functionsReachedFrom(kernel);
  const bool escapes = any_of(functions, localAddressesEscape);
  const CheckState state(module.getContext());
  size_t sites = 0;
  for (Function* function : functions) {
    const std::vector<Access> accesses = accessesOf(*function);
    Checker(*function, job.kernel, state, escapes).run(accesses, sites);
    sites += accesses.size();
    expandConstantExpressions(*function);
  }
  if (!state.badAccess->use_empty())
    reportOnReturn(kernel, job.kernel, {state.badAccess.get(), state.badOffset.get()}, sites);
  supplyState(state, job.kernel);
  Analyses().run(module, "function(mem2reg,instsimplify,early-cse,adce)");
}

const RegisterPass kPass("chip-check-memory", checkMemory);

}  // namespace
}  // namespace chip::passes
