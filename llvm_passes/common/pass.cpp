#include "common/pass.h"

#include "common/pipeline.h"

namespace chip::passes {
namespace {

PassRegistry& registry() {
  static PassRegistry passes;
  return passes;
}

void add(StringRef name, PassRegistry::mapped_type run) {
  if (!registry().emplace(name, std::move(run)).second) refuse("two passes are named " + name);
}

}  // namespace

RegisterPass::RegisterPass(StringRef name, void (*pass)(Module&)) {
  add(name, [=](Pipeline& pipeline) { pipeline.watch(name, pass); });
}

RegisterPass::RegisterPass(StringRef name, void (*pass)(Module&, const Job&)) {
  add(name, [=](Pipeline& pipeline) {
    pipeline.watch(name, [&](Module& module) { pass(module, pipeline.job); });
  });
}

RegisterPass::RegisterPass(StringRef name, void (*sequence)(Pipeline&)) { add(name, sequence); }

const PassRegistry& registeredPasses() { return registry(); }

}  // namespace chip::passes
