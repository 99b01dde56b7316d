// The whole compilation, from what Clang emits to the portable module. It is the same at every -O
// level: drivers need specific address spaces, and device code has no debug information to keep.
#include "common/pipeline.h"

#include "common/analyses.h"

namespace chip::passes {
namespace {

constexpr StringLiteral kTidy =
    "function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),"
    "adce),globaldce";

void optimise(Module& module) { Analyses().optimise(module); }

void addDeviceLibrary(Pipeline& pipeline) {
  pipeline.run({"chip-link-device-library", "chip-inline-calls", "chip-read-atomic-scopes"});
}

void lowerLanguage(Pipeline& pipeline) {
  pipeline.run("chip-prepare-module");
  pipeline.run("chip-lower-printf");
  pipeline.run("chip-lower-assembly");
  pipeline.run("chip-raise-math-calls");
  pipeline.run("chip-copy-by-value-parameters");
  pipeline.run("chip-lower-function-pointers");
  pipeline.run("chip-lower-recursion");
  pipeline.run("chip-locate-aborts");
  addDeviceLibrary(pipeline);
  pipeline.run("chip-lower-kernel-arguments");
  pipeline.run("chip-merge-dynamic-shared");
}

// Lowers what the optimiser understands better in its original form.
void lowerOptimised(Pipeline& pipeline) {
  pipeline.run("chip-sink-rare-work");
  pipeline.run("chip-split-vector-calls");
  pipeline.run("chip-narrow-long-double");
  pipeline.run("chip-fuse-multiply-add");
  pipeline.run("chip-lower-empty-assembly");
  pipeline.run("chip-widen-half-math");
  pipeline.run("chip-lower-math-calls");
  pipeline.run("chip-lower-aborts");
  addDeviceLibrary(pipeline);
  pipeline.run("chip-infer-address-spaces");
  pipeline.run("chip-copy-written-arguments");
  pipeline.run("chip-lower-module-state");
  pipeline.run("chip-lower-stack");
  pipeline.run(kTidy);
  pipeline.run("chip-expand-memory-intrinsics");
  pipeline.run("chip-settle-address-spaces");
  pipeline.run("chip-split-generic-loads");
  pipeline.run(kTidy);
  pipeline.run("chip-copy-written-arguments");
  pipeline.run("chip-overlay-local-arrays");
  pipeline.run("chip-lower-dynamic-shared");
  pipeline.run("chip-pass-kernel-values");
  pipeline.run("chip-mark-lockstep");
  pipeline.run("chip-lower-wide-groups");
  pipeline.run("chip-narrow-barriers");
}

// Whatever optimises after this must run it again.
void legaliseValues(Pipeline& pipeline) {
  pipeline.run("chip-expand-memory-intrinsics");
  pipeline.run("chip-scalarise");
  pipeline.run("chip-lower-atomics");
  pipeline.run("chip-expand-wide-operations");
  pipeline.run("chip-widen-half-math");
  pipeline.run("chip-lower-intrinsics");
  pipeline.run("chip-simplify-memory-types");
  pipeline.run("chip-legalise-integers");
  pipeline.run("chip-restore-signed-indices");
  pipeline.run("chip-define-unset-values");
}

void legalise(Pipeline& pipeline) {
  pipeline.run("chip-simplify-signatures");
  pipeline.run("chip-narrow-long-double");  // those that are now passed through memory
  legaliseValues(pipeline);
  pipeline.run("chip-check-supported");
  pipeline.run("chip-order-blocks");
  pipeline.run("chip-record-access-lines");
  pipeline.run("chip-clean-for-spirv");
}

void compile(Pipeline& pipeline) {
  lowerLanguage(pipeline);
  pipeline.run("chip-infer-address-spaces");
  pipeline.run("chip-optimise");
  lowerOptimised(pipeline);
  legalise(pipeline);
  pipeline.run("chip-describe-kernels");
}

const RegisterPass kOptimise("chip-optimise", optimise);
const RegisterPass kLegaliseValues("chip-legalise-values", legaliseValues);
const RegisterPass kPipeline("chip-compile", compile);

}  // namespace
}  // namespace chip::passes
