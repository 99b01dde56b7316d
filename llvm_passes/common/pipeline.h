// Runs passes by name. Under CHIP_DUMP_IR it also times each, dumps its result and verifies it.
#pragma once

#include <filesystem>

#include "common/job.h"
#include "common/pass.h"

namespace chip::passes {

class Pipeline {
 public:
  // `subject` starts the names of the dumps: a source file, or a kernel.
  Pipeline(Module& module, const Job& job, StringRef subject);

  // A step is the name of a registered pass, or LLVM's passes as written for `opt -passes=`.
  void run(StringRef step);
  void run(std::initializer_list<StringRef> steps);

  // The hook that every pass goes through.
  void watch(StringRef name, function_ref<void(Module&)> pass);

  // Exits if the module is invalid, blaming the last pass.
  void verify() const;

  Module& module;
  const Job& job;

 private:
  void dump(double milliseconds);

  std::filesystem::path dumpPrefix_;  // empty unless dumping
  std::string lastPass_ = "input";
  unsigned dumps_ = 0;
};

}  // namespace chip::passes
