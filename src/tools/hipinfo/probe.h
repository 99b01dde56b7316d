// Runs part of an examination in a child process, which a driver may crash or hang.
#pragma once

#include <nlohmann/json.hpp>

#include <span>
#include <string>
#include <vector>

namespace chip::doctor {

using nlohmann::json;

// "NAME=VALUE" sets a variable, and "NAME" unsets it.
using Changes = std::vector<std::string>;

inline constexpr std::string_view kProbeOption = "--probe";
inline constexpr std::string_view kAnswerMark = "\nanswer of the probe: ";

struct ProbeResult {
  json answer;          // null if there was none
  std::string failure;  // such as "crashed (SIGSEGV)"; empty if it answered and ended well
  std::string output;   // the end of what it printed, indented on lines of its own
};

// The questions, and their answers:
//   loaders  {LOADER: {"path": ...} or {"error": ...}}
//   devices  {"devices": [what a program would see], "whyNone": ..., "reasons": [...]}
//   kernels  {"error": ...} for device 0, or {}
ProbeResult probe(const std::string& question, unsigned seconds, const Changes& changes = {});

// The child's side. The arguments are those of probe().
void answerProbe(std::span<const std::string> arguments);

// The last lines of a child's output, each after a line break and indented.
std::string excerptOf(const std::string& output);

}  // namespace chip::doctor
