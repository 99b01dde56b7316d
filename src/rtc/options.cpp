#include "rtc/options.h"

#include <utility>

#include "support/environment.h"
#include "support/split.h"
#include "support/text.h"

namespace chip::rtc {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

// The code is portable, so no architecture matters; the others ask for what is so already.
constexpr std::string_view kIgnoredStarts[] = {
    "--offload-arch=", "--gpu-architecture=", "-arch=", "--hiprtc-no-builtin-header"};

constexpr Pair kSynonyms[] = {
    {"-rdc=true", "-fgpu-rdc"},     {"--relocatable-device-code=true", "-fgpu-rdc"},
    {"-rdc=false", "-fno-gpu-rdc"}, {"--relocatable-device-code=false", "-fno-gpu-rdc"},
    {"-dc", "-fgpu-rdc"},           {"--device-c", "-fgpu-rdc"},
};

// One string may hold an option, a space and a value. The value keeps its own spaces and quotes.
constexpr Pair kWithValues[] = {
    {"-I ", "-I"},
    {"-D ", "-D"},
    {"-U ", "-U"},
    {"-include ", "-include"},
    {"-isystem ", "-isystem"},
    {"-mllvm ", "-mllvm"},
    {"--define-macro=", "-D"},
    {"--undefine-macro=", "-U"},
};

void addOption(Strings& options, std::string_view option) {
  if (trimmed(option).empty()) return;
  for (const std::string_view start : kIgnoredStarts)
    if (option.starts_with(start)) return;
  for (const auto& [synonym, meaning] : kSynonyms)
    if (option == synonym) option = meaning;
  for (const auto& [start, meaning] : kWithValues) {
    if (!option.starts_with(start)) continue;
    options.emplace_back(meaning);
    option = trimmed(option.substr(start.size()));
    break;
  }
  options.emplace_back(option);
}

}  // namespace

Strings driverOptions(std::span<const char* const> given) {
  Strings options;
  for (const char* option : given) addOption(options, option);
  for (const std::string& word : quotedWords(environmentVariable("HIPRTC_COMPILE_OPTIONS_APPEND")))
    addOption(options, word);
  return options;
}

}  // namespace chip::rtc
