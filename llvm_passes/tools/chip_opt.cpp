// chip-opt: runs any of CHIP's passes, and LLVM's, on a file of IR and prints the result.
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/SourceMgr.h>

#include "common/pipeline.h"
#include "tools/job_options.h"

namespace chip::passes {
namespace {

JobOptions options;
cl::opt<std::string> inputPath(cl::Positional, cl::init("-"), cl::desc("<module.ll>"),
                               cl::cat(options.category));
cl::opt<std::string> steps("passes", cl::desc("What to run, with commas between"),
                           cl::cat(options.category));
cl::opt<bool> listsPasses("list", cl::desc("Print the names of CHIP's passes"),
                          cl::cat(options.category));

// Commas within brackets belong to a step of LLVM's.
StringRef takeStep(StringRef& rest) {
  int depth = 0;
  const StringRef step = rest.take_until([&](char c) {
    depth += (c == '(') - (c == ')');
    return c == ',' && depth == 0;
  });
  rest = rest.substr(step.size() + 1);
  return step;
}

void transform(const Job& job) {
  LLVMContext context;
  SMDiagnostic problem;
  const std::unique_ptr<Module> module = parseIRFile(inputPath, problem, context);
  if (!module) refuse(inputPath + ':' + Twine(problem.getLineNo()) + ": " + problem.getMessage());
  Pipeline pipeline(*module, job, inputPath);
  pipeline.verify();
  for (StringRef rest = steps; !rest.empty();) {
    pipeline.run(takeStep(rest));
    pipeline.verify();
  }
  outs() << *module;
}

}  // namespace
}  // namespace chip::passes

int main(int argc, char** argv) try {
  using namespace chip::passes;
  const InitLLVM llvm(argc, argv);
  const Job job = options.parse(argc, argv, "Runs CHIP's passes on LLVM IR\n");
  if (listsPasses)
    for (const StringRef name : make_first_range(registeredPasses())) outs() << name << '\n';
  else
    transform(job);
} catch (const std::exception& error) {
  chip::passes::refuse(error.what());
}
