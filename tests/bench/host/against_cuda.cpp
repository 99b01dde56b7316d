// Small calls and a whole program, which have a baseline only where there is CUDA.
#include "bench/host/report.h"
#include "bench/host/small_calls.h"
#include "support/process.h"

namespace bench {

void reportSmallCalls(const Session& session) {
  if (!session.cuda && session.mode != Mode::CheckOnly) return;
  std::vector<SmallCall> ours, theirs;
  hipSmallCalls(ours);
  (session.cuda ? fromCudaLibrary<decltype(cudaSmallCalls)>("cudaSmallCalls")
                : hipSmallCalls)(theirs);
  for (size_t i = 0; i < ours.size(); ++i) {
    session.report({ours[i].name, "CUDA", 1 / 0.95, {31, 0.002}}, {ours[i].run, ours[i].isRight},
                   {theirs[i].run, theirs[i].isRight});
  }
}

void reportWholeProgram(const Session& session) {
  if (!session.cuda && session.mode != Mode::CheckOnly) return;
  const auto runs = [](const char* name) {
    return Side{[program = besideThisProgram(name)](int count) {
      for (int i = 0; i < count; ++i) expect(chip::runProcess({program}).status == 0);
    }};
  };
  session.report({"whole program, from exec to exit", "CUDA", 1 / 0.97, {9, 0}},
                 runs("bench-whole"), runs(session.cuda ? "bench-whole-cuda" : "bench-whole"));
}

}  // namespace bench
