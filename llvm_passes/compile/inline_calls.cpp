// Inlines by cost, bottom-up, so that code size grows linearly with the source. What stays a
// function is marked noinline, which LLVM's inliner and the drivers' then respect.
//
//   call @small(); call @large(); call @large()
// becomes
//   <the body of @small>; call @large(); call @large()   ; and @large is noinline
//
// A function with a barrier is always inlined, because every target restructures the kernel's
// control flow around its barriers.
#include <llvm/Transforms/Utils/Cloning.h>

#include "common/amd_imports.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// Sizes are in instructions. A GPU gains far more from inlining than a CPU, so these are generous.
constexpr uint64_t kSizeOfCall = 30;         // anything smaller is always inlined
constexpr uint64_t kBudgetForCallee = 4000;  // of all its copies in one caller
// Copies of a function that is itself made of copies grow exponentially up a call tree.
constexpr uint64_t kBudgetForCopiesOfCopies = 1000;
constexpr uint64_t kLargestCaller = 40000;  // past this, drivers take too long over one function
// A variable whose address goes to a function cannot be in registers.
constexpr uint64_t kFactorForVariables = 3;

// Drivers expand a math function in place.
uint64_t sizeOf(const Instruction& instruction) {
  if (instruction.isDebugOrPseudoInst() || instruction.isLifetimeStartOrEnd()) return 0;
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (!call) return 1;
  if (definedCalleeOf(call)) return 1 + call->arg_size();
  return isCostlyMath(call->getIntrinsicID()) || callsMathFunction(call) ? kSizeOfCall : 1;
}

bool passesVariable(const CallInst* call) {
  return any_of(call->args(), [](const Value* argument) {
    const Value* object = argument->stripInBoundsOffsets();
    const auto* parameter = dyn_cast<Argument>(object);
    return isa<AllocaInst>(object) || (parameter && parameter->hasByValAttr());
  });
}

bool becomesBarrier(const Value* value) { return isBarrier(value) || isPublish(value); }

class Inliner {
 public:
  explicit Inliner(Module& module) : withBarriers_(functionsThatReach(module, becomesBarrier)) {}

  // Its callees have been visited.
  void visit(Function& caller) {
    MapVector<Function*, SmallVector<CallInst*>> callsByCallee;
    for (CallInst* call : allOf<CallInst>(caller))
      if (Function* callee = definedCalleeOf(call)) callsByCallee[callee].push_back(call);

    uint64_t size = measure(caller);
    bool hasChanged = false;
    for (const auto& [callee, calls] : callsByCallee) {
      if (!shouldInline(*callee, calls, size)) continue;
      size += sizes_.lookup(callee) * calls.size();
      if (holdsCopies_.contains(callee) ||
          (calls.size() > 1 && sizes_.lookup(callee) > kSizeOfCall))
        holdsCopies_.insert(&caller);
      for (CallInst* call : calls) {
        InlineFunctionInfo info;
        hasChanged |= InlineFunction(*call, info, /*MergeAttributes=*/true).isSuccess();
      }
      // Its own calls would make their callees seem to have more callers.
      if (callee->use_empty() && callee->hasLocalLinkage()) callee->eraseFromParent();
    }
    // Simplifying as it goes keeps unoptimised code from multiplying.
    if (hasChanged) Analyses().run(caller, "sroa,early-cse,simplifycfg");
    sizes_[&caller] = measure(caller);
  }

 private:
  static uint64_t measure(const Function& function) {
    uint64_t size = 0;
    for (const Instruction& instruction : instructions(function)) size += sizeOf(instruction);
    return size;
  }

  bool shouldInline(Function& callee, ArrayRef<CallInst*> calls, uint64_t callerSize) const {
    if (withBarriers_.contains(&callee) || callee.hasFnAttribute(Attribute::AlwaysInline))
      return true;
    if (callee.hasFnAttribute(Attribute::NoInline)) return false;
    const uint64_t size = sizes_.lookup(&callee);
    if (size <= kSizeOfCall) return true;
    const uint64_t growth = size * calls.size();
    if (callerSize + growth > kLargestCaller) return false;
    // A kernel is built by itself, so the only copy in it costs nothing.
    const bool isOnlyCopy =
        calls.size() == 1 && (callee.hasOneUse() || isKernel(*calls.front()->getFunction()));
    const uint64_t budget =
        holdsCopies_.contains(&callee) ? kBudgetForCopiesOfCopies : kBudgetForCallee;
    return isOnlyCopy ||
           growth <= budget * (any_of(calls, passesVariable) ? kFactorForVariables : 1);
  }

  Functions withBarriers_;
  DenseSet<Function*> holdsCopies_;
  DenseMap<Function*, uint64_t> sizes_;
};

void inlineCalls(Module& module) {
  Inliner inliner(module);
  for (Function* function : calleesFirst(module)) inliner.visit(*function);
  Analyses().run(module, "globaldce");
  for (Function* function : definitionsOf(module)) {
    if (isKernel(*function)) continue;
    function->removeFnAttr(Attribute::AlwaysInline);
    function->addFnAttr(Attribute::NoInline);
  }
}

const RegisterPass kPass("chip-inline-calls", inlineCalls);

}  // namespace
}  // namespace chip::passes
