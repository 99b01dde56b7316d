#include "core/diagnostics/options.h"

#include <mutex>
#include <set>

#include "core/diagnostics/trace.h"
#include "core/immortal.h"
#include "support/log.h"
#include "support/settings.h"

namespace chip::core {
namespace {

std::string choiceOf(Setting setting) {
  if (const auto problem = settingProblem(setting)) log(LogLevel::Warn, *problem);
  return readSetting(setting).value_or("");
}

struct LastingTexts {
  std::mutex mutex;
  std::set<std::string> texts;
};

}  // namespace

DiagnosticOptions DiagnosticOptions::fromSettings() {
  const std::string check = choiceOf(Setting::Check);
  DiagnosticOptions options{.checksArguments = check != "off" && check != "memory",
                            .checksMemory = check == "memory",
                            .traces = startTrace(),
                            .launchesBlock = choiceOf(Setting::LaunchBlocking) == "1"};
  options.watchesWork = options.checksMemory || options.traces || options.launchesBlock;
  return options;
}

const char* lastingText(std::string text) {
  auto& all = immortal<LastingTexts>();
  const std::lock_guard lock(all.mutex);
  return all.texts.insert(std::move(text)).first->c_str();
}

}  // namespace chip::core
