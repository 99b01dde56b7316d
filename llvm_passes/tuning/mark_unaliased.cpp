// Tells the optimiser which accesses cannot overlap, as their pointers are into different
// allocations. `noalias` parameters would not do: they let accesses move across barriers.
//
//   %x = load float, ptr %in       =>   %x = load float, ptr %in, !invariant.load, !alias.scope !in
//   store float %x, ptr %out            store float %x, ptr %out, !alias.scope !out, !noalias !in
#include <llvm/IR/MDBuilder.h>

#include "checker/accesses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// The indices of the followed pointers that an address may be based on. Empty if it may have
// another base.
SmallVector<size_t> basesOf(Value* address, const code::KernelDescription& kernel) {
  SmallVector<size_t> bases;
  for (Value* root : rootsOf(address)) {
    const auto index = followedIndexOf(root, kernel);
    if (!index) return {};
    bases.push_back(*index);
  }
  return bases;
}

// Then it may read what another kernel or the host writes while it runs.
bool synchronisesOutward(const Instruction& instruction) {
  const StringRef name = spirvNameOf(&instruction);
  if (name == "MemoryBarrier")
    return cast<ConstantInt>(instruction.getOperand(0))->getZExtValue() < uint64_t(Scope::Block);
  if (name == "AtomicLoad") return addressSpaceOf(instruction.getOperand(0)) != kShared;
  const auto* load = dyn_cast<LoadInst>(&instruction);
  return load && load->isVolatile() &&
         !is_contained({kShared, kPrivate}, load->getPointerAddressSpace());
}

bool keepsInputsUnchanged(Function& kernel, const Job& job) {
  return !hasUntracedWrites(kernel, job.kernel) &&
         none_of(functionsReachedFrom(kernel), [](Function* function) {
           return any_of(instructions(function), synchronisesOutward);
         });
}

void setScopes(Instruction& access, unsigned kind, ArrayRef<Metadata*> scopes) {
  if (!scopes.empty()) access.setMetadata(kind, MDNode::get(access.getContext(), scopes));
}

void markUnaliased(Module& module, const Job& job) {
  Function& kernel = *kernelsOf(module).front();
  const std::vector<code::Fact>& facts = job.target.facts.pointers;
  const auto isUnaliased = [&](size_t index) { return facts[index].has(code::Fact::Unaliased); };
  const auto isInvariant = [&](size_t index) {
    return isUnaliased(index) &&
           is_contained(job.kernel.readOnlyPointers, job.kernel.followedPointers[index]);
  };
  const bool hasInvariants = keepsInputsUnchanged(kernel, job);

  MDBuilder builder(module.getContext());
  MDNode* domain = builder.createAnonymousAliasScopeDomain();
  SmallVector<Metadata*> scopeOf;
  for (size_t index = 0; index < facts.size(); ++index)
    scopeOf.push_back(builder.createAnonymousAliasScope(domain));

  for (const Access& access : accessesOf(kernel)) {
    Instruction& instruction = *access.instruction;
    const SmallVector<size_t> bases = basesOf(access.address, job.kernel);
    if (bases.empty() || instruction.isVolatile() || isAtomicCall(&instruction)) continue;
    SmallVector<Metadata*> own, others;
    for (size_t index = 0; index < facts.size(); ++index) {
      if (is_contained(bases, index))
        own.push_back(scopeOf[index]);
      else if (isUnaliased(index) || all_of(bases, isUnaliased))
        others.push_back(scopeOf[index]);
    }
    setScopes(instruction, LLVMContext::MD_alias_scope, own);
    setScopes(instruction, LLVMContext::MD_noalias, others);
    if (hasInvariants && isa<LoadInst>(instruction) && all_of(bases, isInvariant))
      instruction.setMetadata(LLVMContext::MD_invariant_load, MDNode::get(module.getContext(), {}));
  }
}

const RegisterPass kPass("chip-mark-unaliased", markUnaliased);

}  // namespace
}  // namespace chip::passes
