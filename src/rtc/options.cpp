#include "rtc/options.h"

#include <algorithm>
#include <utility>

#include "support/environment.h"
#include "support/split.h"
#include "support/text.h"

namespace chip::rtc {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr std::string_view kArchitectureOptions[] = {
    "--offload-arch=", "--gpu-architecture=", "-arch="};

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
  // The second asks for what is so already.
  if (trimmed(option).empty() || option == "--hiprtc-no-builtin-header") return;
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

// Only AMD's names matter, as the code is portable. With none, it is for the chip that the caller's
// devices report, as under ROCm.
void settleArchitecture(Strings& options, const std::optional<code::AmdTarget>& reported) {
  for (size_t i = 0; i + 1 < options.size(); ++i) {
    if (!std::ranges::count(kArchitectureOptions, options[i] + '=')) continue;
    options[i] += '=' + options[i + 1];
    options.erase(options.begin() + static_cast<ptrdiff_t>(i) + 1);
  }
  Strings names;
  std::erase_if(options, [&](const std::string& option) {
    for (const std::string_view start : kArchitectureOptions)
      if (option.starts_with(start)) return names.push_back(option.substr(start.size())), true;
    return false;
  });
  if (reported && (names.empty() || names == Strings{"native"})) names = {reported->id};
  if (reported && reported->waveSize == 64 && names == Strings{reported->id})
    options.insert(options.begin(), "-mwavefrontsize64");
  for (const std::string& name : names)
    if (name.starts_with("gfx")) options.push_back("--offload-arch=" + name);
}

}  // namespace

Strings driverOptions(std::span<const char* const> given,
                      const std::optional<code::AmdTarget>& reported) {
  Strings options;
  for (const char* option : given) addOption(options, option);
  for (const std::string& word : quotedWords(environmentVariable("HIPRTC_COMPILE_OPTIONS_APPEND")))
    addOption(options, word);
  settleArchitecture(options, reported);
  return options;
}

}  // namespace chip::rtc
