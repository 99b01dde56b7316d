#include "compile/specialise_pointers.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

#include "common/calls.h"
#include "common/kernels.h"

namespace chip::passes {
namespace {

// Copies are never copied again, so this bounds the growth of the code.
constexpr size_t kMostVersions = 4;
constexpr StringLiteral kCopiedAttribute = "copied-for-pointers";

// The address space that each argument could be passed in; kGeneric where there is nothing to gain.
using Spaces = SmallVector<unsigned>;

Spaces spacesAt(const CallInst* call) {
  return to_vector(map_range(call->args(), [](const Value* argument) -> unsigned {
    const auto* cast = dyn_cast<AddrSpaceCastOperator>(argument);
    return cast && addressSpaceOf(cast) == kGeneric ? cast->getSrcAddressSpace() : kGeneric;
  }));
}

// For those parameters on which all its calls agree.
void retypePointers(Function*& function) {
  const std::vector<CallInst*> calls = callsTo(*function);
  Spaces agreed = spacesAt(calls.front());
  for (const CallInst* call : calls) {
    for (auto [space, own] : zip(agreed, spacesAt(call)))
      if (space != own) space = kGeneric;
  }
  for (const auto [index, space] : enumerate(agreed)) {
    if (space == kGeneric) continue;
    retypeParameter(
        function, index, PointerType::get(function->getContext(), space),
        [](IRBuilderBase& builder, Argument* specific) {
          return builder.CreateAddrSpaceCast(specific, builder.getPtrTy(kGeneric));
        },
        [](IRBuilderBase&, Value* generic) { return cast<User>(generic)->getOperand(0); });
  }
}

}  // namespace

SmallVector<Function*> specialiseForPointers(Function* function) {
  if (function->use_empty() || function->isVarArg()) return {function};
  SmallVector<Function*> versions{function};
  if (!function->hasFnAttribute(kCopiedAttribute)) {
    const std::vector<CallInst*> calls = callsTo(*function);
    std::map<Spaces, Function*> versionFor{{spacesAt(calls.front()), function}};
    for (CallInst* call : calls) {
      Function*& version = versionFor[spacesAt(call)];
      if (!version && versions.size() < kMostVersions) {
        function->addFnAttr(kCopiedAttribute);
        ValueToValueMapTy copies;
        version = versions.emplace_back(CloneFunction(function, copies));
      }
      call->setCalledFunction(version ? version : versions.back());
    }
  }
  for (Function*& version : versions) retypePointers(version);
  return versions;
}

}  // namespace chip::passes
