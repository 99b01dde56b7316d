// LLVM's own passes and analyses, set up for a GPU that LLVM has no target for.
#pragma once

#include <llvm/IR/PassManager.h>

#include <memory>

#include "common/ir.h"

namespace llvm {
class TargetMachine;
}

namespace chip::passes {

// Results are cached, so make a new one after changing the code.
class Analyses {
 public:
  explicit Analyses(TargetMachine* machine = nullptr);
  ~Analyses();

  template <class Analysis>
  typename Analysis::Result& get(Function& function) {
    return functions().getResult<Analysis>(function);
  }

  // The pipeline is written as for `opt -passes=`.
  void run(Module& module, StringRef pipeline);
  void run(Function& function, StringRef pipeline);
  // -O3 without vectorising, which is each driver's business.
  void optimise(Module& module);

 private:
  FunctionAnalysisManager& functions();

  struct Managers;
  std::unique_ptr<Managers> managers_;
};

}  // namespace chip::passes
