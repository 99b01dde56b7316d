// Clang runs the translator with every extension allowed. This removes the hints that it would
// turn into extensions, and the forms that it would turn into invalid SPIR-V.
//
//   %sum = fadd fast float %a, %b, !dbg !1   =>   %3 = fadd float %1, %2
//   unreachable                                   ret void
#include <llvm/IR/DebugInfo.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "legalise/rolled_loops.h"

namespace chip::passes {
namespace {

bool isKept(Attribute attribute) {
  if (attribute.isStringAttribute()) return attribute.getKindAsString().starts_with("chip-");
  return is_contained(
      {Attribute::ByVal, Attribute::Alignment, Attribute::NoAlias, Attribute::ReadOnly,
       Attribute::NoUnwind, Attribute::Convergent, Attribute::NoInline},
      attribute.getKindAsEnum());
}

void cleanSignature(Function& function) {
  LLVMContext& context = function.getContext();
  const AttributeList old = function.getAttributes();
  AttributeList kept;
  for (const unsigned index : old.indexes()) {
    for (const Attribute attribute : old.getAttributes(index))
      if (isKept(attribute)) kept = kept.addAttributeAtIndex(context, index, attribute);
  }
  function.setAttributes(kept);
  function.eraseMetadataIf([&](unsigned kind, MDNode*) {
    return kind != context.getMDKindID("intel_reqd_sub_group_size") &&
           kind != context.getMDKindID("vec_type_hint");
  });
}

// The translator and the drivers know built-ins by name, and would take a program's own `dot` or
// `barrier` for one. The device library's names are safe, and the CPU target reads them.
void cleanCallee(Function& function) {
  if (!isLibraryFunction(function)) function.setName("function");
  function.setCallingConv(CallingConv::SPIR_FUNC);
  for (Argument& parameter : function.args()) parameter.setName("");
  for (CallInst* call : callsTo(function)) {
    call->setCallingConv(CallingConv::SPIR_FUNC);
    call->setAttributes({});
  }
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
    ReplaceInstWithInst(&instruction, returnFrom(*instruction.getFunction()));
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
  for (Function* function : definitionsOf(module)) {
    cleanSignature(*function);
    if (isKernel(*function))
      alignDynamicShared(*function);
    else
      cleanCallee(*function);
    for (BasicBlock& block : *function) block.setName("");
    const auto loopEnds = rolledLoopEnds(*function);
    for (Instruction* instruction : allOf(*function)) clean(*instruction);
    for_each(loopEnds, markAsRolled);
  }
  cleanMetadata(module);
}

const RegisterPass kPass("chip-clean-for-spirv", cleanForSpirv);

}  // namespace
}  // namespace chip::passes
