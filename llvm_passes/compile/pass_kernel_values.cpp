// Leaves it to kernels to read the index built-ins and to name shared variables; functions get them
// as parameters. PoCL would inline any function that did either, and targets that renumber threads
// then have only the kernel to change.
//
//   define i64 @f() {                                =>   define i64 @f(i64 %x) {
//     %x = call i64 @BuiltInLocalInvocationId(i32 0)
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void passIndex(Function& builtIn, unsigned axis) {
  const StandIn index(builtIn.getReturnType());
  Constant* operand = ConstantInt::get(builtIn.getArg(0)->getType(), axis);
  for (CallInst* call : callsTo(builtIn)) {
    if (!isKernel(*call->getFunction()) && call->getArgOperand(0) == operand)
      replaceAndErase(call, index.get());
  }
  supplyFromKernels(*index, [&](Function* kernel) {
    IRBuilder<> builder = builderAtStart(*kernel);
    return callDefinition(builder, builtIn, operand);
  });
}

void passKernelValues(Module& module) {
  SmallVector<Function*> builtIns;
  for (Function& function : module)
    if (spirvNameOf(function).starts_with("BuiltIn")) builtIns.push_back(&function);
  for (Function* builtIn : builtIns)
    for (const unsigned axis : {0, 1, 2}) passIndex(*builtIn, axis);
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kShared)
      supplyFromKernels(variable, [&](Function*) { return &variable; });
  }
}

const RegisterPass kPass("chip-pass-kernel-values", passKernelValues);

}  // namespace
}  // namespace chip::passes
