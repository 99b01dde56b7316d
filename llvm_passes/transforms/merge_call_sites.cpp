// PoCL and Intel's GPU compiler walk every path through the call graph, which takes exponential
// time in a deep tree. Where there are very many, this leaves a function one call to each callee,
// and a switch after it.
//
//   %a = call @f(1)            call:  %x = phi [1, %first], [%a, %second]
//   %b = call @f(%a)    =>            %result = call @f(%x)
//                                     switch %site, [%second, %rest]
#include "analysis/divergence.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/reducible.h"
#include "transforms/resume.h"

namespace chip::passes {
namespace {

constexpr uint64_t kMostPaths = 2000;  // from one function; each takes PoCL a few microseconds

void merge(Function& callee, ArrayRef<CallInst*> calls) {
  Function* caller = calls.front()->getFunction();
  IRBuilder<> builder(BasicBlock::Create(caller->getContext(), "call", caller));
  PHINode* site = builder.CreatePHI(builder.getInt32Ty(), calls.size());
  const auto arguments = to_vector(map_range(callee.args(), [&](Argument& parameter) -> Value* {
    return builder.CreatePHI(parameter.getType(), calls.size());
  }));
  CallInst* merged = callDefinition(builder, callee, arguments);
  SwitchInst* returnSwitch = nullptr;
  for (const auto [number, call] : enumerate(calls)) {
    BasicBlock* before = call->getParent();
    BasicBlock* after = before->splitBasicBlock(call);
    before->getTerminator()->setSuccessor(0, merged->getParent());
    site->addIncoming(builder.getInt32(number), before);
    for (auto [phi, argument] : zip(arguments, call->args()))
      cast<PHINode>(phi)->addIncoming(argument, before);
    if (returnSwitch)
      returnSwitch->addCase(builder.getInt32(number), after);
    else
      returnSwitch = builder.CreateSwitch(site, after);
    // Each site gets its own copy of the result, which the next call does not overwrite.
    PHINode* result = call->use_empty() ? nullptr : IRBuilder<>(call).CreatePHI(call->getType(), 1);
    if (result) result->addIncoming(merged, merged->getParent());
    replaceAndErase(call, result);
  }
}

void mergeCallSites(Module& module) {
  const Functions withOperations = functionsThatReach(module, isWarpOperation);
  const auto reachesOperation = [&](const Value* value) {
    return withOperations.contains(definedCalleeOf(value));
  };
  DenseMap<Function*, uint64_t> paths;
  for (Function* caller : calleesFirst(module)) {
    MapVector<Function*, SmallVector<CallInst*>> callsByCallee;
    for (CallInst* call : allOf<CallInst>(*caller))
      if (Function* callee = definedCalleeOf(call)) callsByCallee[callee].push_back(call);

    // Lanes from different sites would take part in each other's warp operations.
    const bool mayMerge =
        !isKernel(*caller) && (!withOperations.contains(caller) ||
                               divergentBranchesOver(*caller, reachesOperation).empty());
    uint64_t own = 1;
    bool hasMerged = false;
    for (const auto& [callee, calls] : callsByCallee) {
      const uint64_t below = paths.at(callee);
      const bool merges = mayMerge && calls.size() > 1 && below > kMostPaths / calls.size();
      if (merges) merge(*callee, calls);
      own = SaturatingAdd(own, merges ? below : SaturatingMultiply<uint64_t>(below, calls.size()));
      hasMerged |= merges;
    }
    paths[caller] = own;
    if (!hasMerged) continue;
    keepAcrossCuts(*caller);
    makeReducible(*caller);
  }
}

const RegisterPass kPass("chip-merge-call-sites", mergeCallSites);

}  // namespace
}  // namespace chip::passes
