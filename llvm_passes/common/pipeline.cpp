#include "common/pipeline.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

#include <chrono>
#include <fstream>

#include "code/description_text.h"
#include "code/hash.h"
#include "common/analyses.h"
#include "support/settings.h"
#include "support/text.h"

namespace chip::passes {
namespace {

std::string asPartOfFileName(StringRef text) {
  constexpr size_t kLongest = 60;
  std::string part = text.take_front(kLongest).str();
  std::ranges::replace_if(part, [](char c) { return !isAlnum(c) && c != '.' && c != '_'; }, '-');
  return part;
}

// With these, chip-opt runs a pass on a dump as chip-jit did.
std::string optionsFor(const Job& job) {
  return concat("--kernel='", toText(job.kernel), "' --target='", toText(job.target), '\'');
}

}  // namespace

Pipeline::Pipeline(Module& module, const Job& job, StringRef subject) : module(module), job(job) {
  const std::string folder = readSetting(Setting::DumpIr).value_or("");
  if (folder.empty()) return;
  if (std::error_code error; std::filesystem::create_directories(folder, error), error)
    refuse("CHIP_DUMP_IR: cannot make " + folder + ": " + error.message());
  // The hash keeps apart the variants of a kernel, and sources of one name.
  constexpr size_t kHashDigits = 6;
  const std::string hash = code::hashOf(subject.str() + optionsFor(job));
  dumpPrefix_ =
      std::filesystem::path(folder) /
      concat(asPartOfFileName(sys::path::filename(subject)), '-', hash.substr(0, kHashDigits));
  dump(0);
}

void Pipeline::run(StringRef step) {
  if (const auto pass = registeredPasses().find(step); pass != registeredPasses().end())
    pass->second(*this);
  else
    watch(step, [&](Module&) { Analyses().run(module, step); });
}

void Pipeline::run(std::initializer_list<StringRef> steps) {
  for (const StringRef step : steps) run(step);
}

void Pipeline::watch(StringRef name, function_ref<void(Module&)> pass) {
  using Clock = std::chrono::steady_clock;
  lastPass_ = name;
  const Clock::time_point start = Clock::now();
  pass(module);
  if (dumpPrefix_.empty()) return;
  dump(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
  verify();
}

void Pipeline::verify() const {
  // Line tables serve only our messages, so a flaw in them does no harm.
  bool hasBrokenDebugInfo = false;
  std::string problems;
  raw_string_ostream stream(problems);
  if (verifyModule(module, &stream, &hasBrokenDebugInfo))
    refuse("the code is invalid after " + lastPass_ + ": " + problems);
}

void Pipeline::dump(double milliseconds) {
  const std::string number = formatv("{0,0+3}", dumps_);
  const std::string path =
      concat(dumpPrefix_.string(), '-', number, '-', asPartOfFileName(lastPass_), ".ll");
  std::error_code error;
  raw_fd_ostream file(path, error);
  if (error) refuse("CHIP_DUMP_IR: cannot write " + path + ": " + error.message());
  if (!job.kernel.hash.empty()) file << "; " << optionsFor(job) << '\n';
  file << module;

  std::ofstream(dumpPrefix_.string() + "-times.txt", dumps_++ == 0 ? std::ios::out : std::ios::app)
      << formatv("{0} {1,9:F1} ms {2,8} instructions  {3}\n", number, milliseconds,
                 module.getInstructionCount(), lastPass_)
             .str();
}

}  // namespace chip::passes
