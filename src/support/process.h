// Child processes, run by argument list.
#pragma once

#include <string>
#include <vector>

namespace chip {

struct ProcessResult {
  int status;          // the exit status, or 128 plus the signal that ended it
  std::string output;  // stdout and stderr together
};

// Runs the program at the path arguments[0] to its end. Throws if it cannot start.
ProcessResult runProcess(const std::vector<std::string>& arguments);

// The same, passing its output on to stderr. Gives the status.
int runShowingOutput(const std::vector<std::string>& arguments);

// Becomes the program at the path arguments[0]. Throws if it cannot start.
[[noreturn]] void replaceProcess(const std::vector<std::string>& arguments);

}  // namespace chip
