// How the simulated driver objects to a misuse: it says why, and ends the process.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "support/text.h"

namespace ze_sim {

inline constexpr int kReportStatus = 70;

// The file named by ZE_SIM_REPORTS lets scripts/on fail a run whose child process was reported.
[[noreturn]] void report(const auto&... parts) {
  const std::string text = chip::concat(parts...);
  dprintf(STDERR_FILENO, "ze-sim: %s\n", text.c_str());
  if (const char* path = std::getenv("ZE_SIM_REPORTS")) {
    dprintf(open(path, O_WRONLY | O_APPEND | O_CREAT, 0600), "ze-sim: %s\n", text.c_str());
  }
  _exit(kReportStatus);
}

}  // namespace ze_sim
