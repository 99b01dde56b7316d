// The registry of passes. A pass registers itself in its own file, and pipelines run it by name.
#pragma once

#include <functional>
#include <map>

#include "common/ir.h"

namespace chip::passes {

struct Job;
class Pipeline;

// Defined at namespace scope, as in `const RegisterPass kPass("chip-scalarise", scalarise);`.
struct RegisterPass {
  RegisterPass(StringRef name, void (*pass)(Module&));
  RegisterPass(StringRef name, void (*pass)(Module&, const Job&));
  // A sequence of other passes, each of which is watched by itself.
  RegisterPass(StringRef name, void (*sequence)(Pipeline&));
};

using PassRegistry = std::map<StringRef, std::function<void(Pipeline&)>>;
const PassRegistry& registeredPasses();

}  // namespace chip::passes
