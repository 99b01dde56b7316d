// chip-jit: specialises the portable SPIR-V of one kernel for one driver.
#include <llvm/Support/InitLLVM.h>

#include "code/spirv_cut.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pipeline.h"
#include "support/files.h"
#include "support/text.h"
#include "targets/nvidia/ptx.h"
#include "tools/job_options.h"
#include "tools/translator.h"
#include "tuning/steps.h"

namespace chip::passes {
namespace {

JobOptions options;
cl::opt<std::string> inputPath(cl::Positional, cl::Required, cl::desc("<kernel.spv>"),
                               cl::cat(options.category));
cl::opt<std::string> outputPath("output", cl::Required, cl::desc("Where the image goes"),
                                cl::cat(options.category));
cl::opt<std::string> coarseningPath("coarsening-output", cl::init("/dev/null"),
                                    cl::desc("Where to say how its threads are grouped"),
                                    cl::cat(options.category));

std::string specialise(const Job& job) {
  LLVMContext context;
  const std::unique_ptr<Module> module = fromSpirv(inputPath, context);
  describeImports(*module);
  const std::string name = kernelsOf(*module).front()->getName().str();
  module->setSourceFileName(name);

  Pipeline pipeline(*module, job, name);
  pipeline.run(concat("chip-target-", code::nameOf(job.target.kind)));
  pipeline.verify();
  writeFile(coarseningPath.getValue(), code::toText(coarseningOf(*module)));
  if (job.target.kind == code::TargetKind::Nvidia) return emitPtx(*module, job.target);
  return code::cutKernel(toSpirv(*module), name, name);
}

}  // namespace
}  // namespace chip::passes

int main(int argc, char** argv) try {
  using namespace chip::passes;
  const InitLLVM llvm(argc, argv);
  const Job job = options.parse(argc, argv, "Specialises one kernel for one driver\n");
  chip::writeFile(outputPath.getValue(), specialise(job));
} catch (const std::exception& error) {
  chip::passes::refuse(error.what());
}
