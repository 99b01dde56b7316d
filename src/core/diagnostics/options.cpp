#include "core/diagnostics/options.h"

#include <set>

#include "core/base/guarded.h"
#include "core/diagnostics/trace.h"
#include "support/log.h"
#include "support/settings.h"

namespace chip::core {
namespace {

std::string choiceOf(Setting setting) {
  if (const auto problem = settingProblem(setting)) log(LogLevel::Warn, *problem);
  return readSetting(setting).value_or("");
}

Tuning tuningChosen() {
  const std::string choice = choiceOf(Setting::Tune);
  if (choice == "eager") return Tuning::Eager;
  return choice == "off" || choice == "0" ? Tuning::Off : Tuning::On;
}

struct InternedTexts {
  std::set<std::string> texts;
};

}  // namespace

DiagnosticOptions DiagnosticOptions::fromSettings() {
  const std::string check = choiceOf(Setting::Check);
  DiagnosticOptions options{.tuning = tuningChosen(),
                            .checksArguments = check != "off" && check != "memory",
                            .checksMemory = check == "memory",
                            .traces = startTrace(),
                            .launchesBlock = choiceOf(Setting::LaunchBlocking) == "1"};
  options.watchesWork = options.checksMemory || options.traces || options.launchesBlock;
  return options;
}

const char* internedText(std::string text) {
  const auto all = lockGlobal<InternedTexts>();
  return all->texts.insert(std::move(text)).first->c_str();
}

}  // namespace chip::core
