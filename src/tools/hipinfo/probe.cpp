#include "tools/hipinfo/probe.h"

#include <csignal>
#include <cstring>
#include <deque>
#include <filesystem>

#include "support/process.h"
#include "support/settings.h"
#include "support/split.h"
#include "support/text.h"

namespace chip::doctor {
namespace {

std::string failureOf(int status, unsigned seconds) {
  constexpr int kSignalled = 128;
  if (status == kSignalled + SIGALRM) return concat("hung for ", seconds, " s");
  if (status > kSignalled) return concat("crashed (", strsignal(status - kSignalled), ')');
  return concat("ended the process with status ", status);
}

}  // namespace

std::string excerptOf(const std::string& output) {
  constexpr size_t kMostLines = 12;
  std::deque<std::string> lines;
  for (const std::string& line : split(output, '\n')) {
    if (!trimmed(line).empty()) lines.push_back("\n| " + line);
    if (lines.size() > kMostLines) lines.pop_front();
  }
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

ProbeResult probe(const std::string& question, unsigned seconds, const Changes& changes) {
  std::vector<std::string> command{std::filesystem::canonical("/proc/self/exe"),
                                   std::string(kProbeOption), question, std::to_string(seconds)};
  for (const Setting setting : {Setting::LogLevel, Setting::Check, Setting::Trace,
                                Setting::DumpSpirv, Setting::DumpIr, Setting::LaunchBlocking})
    command.emplace_back(settingName(setting));
  command.insert(command.end(), changes.begin(), changes.end());
  auto [status, output] = runProcess(command);

  ProbeResult result;
  if (const size_t mark = output.find(kAnswerMark); mark != output.npos) {
    const size_t start = mark + kAnswerMark.size();
    const size_t end = output.find('\n', start);
    result.answer = json::parse(output.substr(start, end - start), nullptr, false);
    output.erase(mark, end - mark);
  }
  if (status != 0 || !result.answer.is_object()) result.failure = failureOf(status, seconds);
  result.output = excerptOf(output);
  return result;
}

}  // namespace chip::doctor
