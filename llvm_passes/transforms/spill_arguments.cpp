// Reads from global memory the arguments that exceed the driver's limit on their total size.
//
//   @k(ptr byval([4000 x i8]) %big)   =>   @k(ptr addrspace(1) noalias readonly %big)
#include "code/signature.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// A by-value parameter has only loads and offsets for users; see copyWrittenArguments.
void moveToGlobal(Value* address) {
  address->mutateType(PointerType::get(address->getContext(), kGlobal));
  for (User* user : address->users())
    if (isa<GetElementPtrInst>(user)) moveToGlobal(user);
}

void spill(Function*& kernel, unsigned index) {
  moveToGlobal(kernel->getArg(index));
  Argument* copy = retypeParameter(kernel, index, kernel->getArg(index)->getType(),
                                   [](IRBuilderBase&, Argument* address) { return address; });
  copy->addAttr(Attribute::NoAlias);
  copy->addAttr(Attribute::ReadOnly);
}

void spillArguments(Module& module, const Job& job) {
  const code::Signature signature = code::signatureOf(job.kernel, job.target);
  for (Function* kernel : kernelsOf(module)) {
    for (const code::Parameter& parameter : signature.parameters)
      if (parameter.source == code::Parameter::Source::SpilledArgument)
        spill(kernel, parameter.argument);
  }
}

const RegisterPass kPass("chip-spill-arguments", spillArguments);

}  // namespace
}  // namespace chip::passes
