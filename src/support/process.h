// Child processes, run by argument list.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace chip {

struct ProcessResult {
  int status;          // the exit status, or 128 plus the signal that ended it
  std::string output;  // stdout and stderr together
};

struct ProcessOptions {
  std::stop_token stop;                   // kills the child
  std::filesystem::path temporaryFolder;  // its TMPDIR, for a child that may not clean up
};

// Runs the program at the path arguments[0] to its end. Throws if it cannot start.
ProcessResult runProcess(const std::vector<std::string>& arguments,
                         const ProcessOptions& options = {});

// The same, passing its output on to stderr. Gives the status.
int runShowingOutput(const std::vector<std::string>& arguments);

// Becomes the program at the path arguments[0]. Throws if it cannot start.
[[noreturn]] void replaceProcess(const std::vector<std::string>& arguments);

}  // namespace chip
