// Clang runs the translator with every extension allowed. This removes the hints that it would
// turn into extensions, and the forms that it would turn into invalid SPIR-V.
#include <llvm/IR/DebugInfo.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "legalise/rolled_loops.h"

namespace chip::passes {
namespace {

bool isKept(Attribute attribute) {
  if (attribute.isStringAttribute()) return attribute.getKindAsString().starts_with("chip-");
  return is_contained({Attribute::ByVal, Attribute::Alignment, Attribute::NoAlias,
                       Attribute::ReadOnly, Attribute::NoUnwind, Attribute::Convergent},
                      attribute.getKindAsEnum());
}

void cleanSignature(Function& kernel) {
  LLVMContext& context = kernel.getContext();
  const AttributeList old = kernel.getAttributes();
  AttributeList kept;
  for (const unsigned index : old.indexes()) {
    for (const Attribute attribute : old.getAttributes(index))
      if (isKept(attribute)) kept = kept.addAttributeAtIndex(context, index, attribute);
  }
  kernel.setAttributes(kept);
  kernel.eraseMetadataIf([&](unsigned kind, MDNode*) {
    return kind != context.getMDKindID("intel_reqd_sub_group_size") &&
           kind != context.getMDKindID("vec_type_hint");
  });
}

// Drivers align shared memory for what its parameter points to, and the translator takes that
// from the first use.
void alignDynamicShared(Function& kernel) {
  for (Argument& parameter : kernel.args()) {
    if (!parameter.getType()->isPointerTy() || addressSpaceOf(&parameter) != kShared) continue;
    IRBuilder<> builder = builderAtStart(kernel);
    auto* typed = builder.Insert(GetElementPtrInst::CreateInBounds(
        FixedVectorType::get(builder.getInt32Ty(), 4), &parameter, builder.getInt64(0)));
    parameter.replaceUsesWithIf(typed, [&](Use& use) { return use.getUser() != typed; });
  }
}

void clean(Instruction& instruction) {
  instruction.setName("");
  instruction.dropUnknownNonDebugMetadata();
  if (isa<FPMathOperator>(instruction)) instruction.copyFastMathFlags(FastMathFlags());
  if (isa<UnreachableInst>(instruction)) {
    ReplaceInstWithInst(&instruction, ReturnInst::Create(instruction.getContext()));
  }
}

void cleanMetadata(Module& module) {
  for (NamedMDNode& node : make_early_inc_range(module.named_metadata()))
    if (node.getName() != "spirv.SourceExtension") module.eraseNamedMetadata(&node);
  for (GlobalVariable& variable : module.globals()) variable.clearMetadata();
  // Without a version, the translator leaves built-ins as imports.
  const auto number = [&](unsigned value) {
    return ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(module.getContext()), value));
  };
  module.getOrInsertNamedMetadata("opencl.ocl.version")
      ->addOperand(MDNode::get(module.getContext(), {number(2), number(0)}));
}

void cleanForSpirv(Module& module) {
  StripDebugInfo(module);
  Analyses().run(module, "globaldce");
  describeImports(module);
  for (Function* kernel : kernelsOf(module)) {
    cleanSignature(*kernel);
    alignDynamicShared(*kernel);
    for (BasicBlock& block : *kernel) block.setName("");
    const auto loopEnds = rolledLoopEnds(*kernel);
    for (Instruction* instruction : allOf(*kernel)) clean(*instruction);
    for_each(loopEnds, markAsRolled);
  }
  cleanMetadata(module);
}

const RegisterPass kPass("chip-clean-for-spirv", cleanForSpirv);

}  // namespace
}  // namespace chip::passes
