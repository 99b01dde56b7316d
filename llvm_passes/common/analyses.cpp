#include "common/analyses.h"
#include "common/llvm_versions.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Passes/PassBuilder.h>

#include "analysis/divergence.h"
#include "common/built_ins.h"
#include "common/keep_wrap_flags.h"
#include "common/llvm_option.h"

namespace chip::passes {
namespace {

// What LLVM's passes may assume about any device.
class GpuModel : public TargetTransformInfoImplCRTPBase<GpuModel> {
 public:
  explicit GpuModel(const DataLayout& layout) : TargetTransformInfoImplCRTPBase(layout) {}

  bool hasBranchDivergence(const Function* = nullptr) const { return true; }
  bool isSourceOfDivergence(const Value* value) const { return differsBetweenThreads(value); }
  unsigned getFlatAddressSpace() const { return kGeneric; }
  bool isValidAddrSpaceCast(unsigned from, unsigned to) const {
    return from == kGeneric || to == kGeneric;
  }
  bool hasVolatileVariant(Instruction*, unsigned) const { return true; }
  bool shouldBuildLookupTables() const { return false; }
  bool canHaveNonUndefGlobalInitializerInAddressSpace(unsigned space) const {
    return space != kShared;
  }
  // Unrolling a long loop that calls one of these only raises register pressure.
  InstructionCost getIntrinsicInstrCost(const IntrinsicCostAttributes& call,
                                        TTI::TargetCostKind kind) const {
    constexpr unsigned kTranscendentalCost = 12;
    if (isCostlyMath(call.getID())) return kTranscendentalCost;
    return TargetTransformInfoImplCRTPBase::getIntrinsicInstrCost(call, kind);
  }
  // Other built-ins are cheap instructions, and should not keep a loop from being unrolled.
  bool isLoweredToCall(const Function* function) const { return !function->isDeclaration(); }
};

PipelineTuningOptions tuning() {
  PipelineTuningOptions options;
  options.LoopVectorization = false;
  options.LoopInterleaving = false;
  options.SLPVectorization = false;
  options.CallGraphProfile = false;
  return options;
}

}  // namespace

struct Analyses::Managers {
  explicit Managers(TargetMachine* machine) : builder(machine, tuning(), std::nullopt, &callbacks) {
    libraries.disableAllFunctions();
    functions.registerPass([&] { return TargetLibraryAnalysis(libraries); });
    if (!machine) {
      keepWrapFlags(callbacks);
      functions.registerPass([] {
        return TargetIRAnalysis(
            [](const Function& f) { return costModelFor<GpuModel>(f.getDataLayout()); });
      });
    }
    builder.registerLoopAnalyses(loops);
    builder.registerFunctionAnalyses(functions);
    builder.registerCGSCCAnalyses(callGraph);
    builder.registerModuleAnalyses(modules);
    builder.crossRegisterProxies(loops, functions, callGraph, modules);
  }

  TargetLibraryInfoImpl libraries{Triple()};
  PassInstrumentationCallbacks callbacks;
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraph;
  ModuleAnalysisManager modules;
};

Analyses::Analyses(TargetMachine* machine) : managers_(std::make_unique<Managers>(machine)) {}
Analyses::~Analyses() = default;

FunctionAnalysisManager& Analyses::functions() { return managers_->functions; }

void Analyses::run(Module& module, StringRef pipeline) {
  ModulePassManager passes;
  if (Error error = managers_->builder.parsePassPipeline(passes, pipeline))
    refuse(toString(std::move(error)));
  passes.run(module, managers_->modules);
}

void Analyses::run(Function& function, StringRef pipeline) {
  FunctionPassManager passes;
  if (Error error = managers_->builder.parsePassPipeline(passes, pipeline))
    refuse(toString(std::move(error)));
  passes.run(function, managers_->functions);
}

void Analyses::optimise(Module& module) {
  // It would take the last store out of a wide one, to share it with the path for a ragged end.
  setLlvmOption("sink-common-insts", "false");
  managers_->builder.buildPerModuleDefaultPipeline(OptimizationLevel::O3)
      .run(module, managers_->modules);
}

}  // namespace chip::passes
