// Leaves functions with parameters and results that are legal on every driver: plain numbers,
// Booleans and pointers. Any other value goes through the caller's private memory, where the passes
// that follow can split it.
//
//   define {float, float} @f(<3 x i8> %v)   =>   define void @f(ptr %v, ptr %result)
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/pass_through_memory.h"

namespace chip::passes {
namespace {

bool isLegal(const Type* type) {
  return isPlainNumber(type) || type->isIntegerTy(1) || type->isPointerTy();
}

void simplifySignatures(Module& module) {
  for (Function* function : definitionsOf(module))
    if (!isKernel(*function) && !function->isVarArg())
      passThroughMemory(function, std::not_fn(isLegal));
}

const RegisterPass kPass("chip-simplify-signatures", simplifySignatures);

}  // namespace
}  // namespace chip::passes
