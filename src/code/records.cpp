#include "code/records.h"

#include <algorithm>
#include <iomanip>

#include "code/spirv.h"
#include "support/error.h"
#include "support/text.h"

namespace chip::code {
namespace {

constexpr std::string_view kPrefix = "chip ";
constexpr int kNumberDigits = 6;
// An instruction holds under 256 KiB, and the key may be a long mangled name.
constexpr size_t kPartBytes = 64 << 10;

bool isBeforeDebugSectionEnds(spv::Op opcode) {
  using enum spv::Op;
  return opcode == OpCapability || opcode == OpExtension || opcode == OpExtInstImport ||
         opcode == OpMemoryModel || opcode == OpEntryPoint || opcode == OpExecutionMode ||
         opcode == OpString || opcode == OpSource || opcode == OpSourceExtension;
}

}  // namespace

std::vector<std::string> recordStrings(std::string_view key, std::string_view text) {
  std::vector<std::string> strings;
  for (size_t start = 0; start < text.size(); start += kPartBytes) {
    strings.push_back(concat(kPrefix, key, ' ', std::setfill('0'), std::setw(kNumberDigits),
                             strings.size(), ' ', text.substr(start, kPartBytes)));
  }
  return strings;
}

Records::Records(std::string_view module) {
  SpirvReader reader(module);
  while (const auto instruction = reader.next()) {
    if (!isBeforeDebugSectionEnds(instruction->opcode())) break;
    if (instruction->opcode() != spv::Op::OpSourceExtension) continue;
    std::string_view text = instruction->stringAt(1);
    if (!text.starts_with(kPrefix)) continue;
    text.remove_prefix(kPrefix.size());
    const size_t keyEnd = text.find(' ');
    if (keyEnd == std::string_view::npos || text.size() - keyEnd < kNumberDigits + 2)
      throw Error(Failure::InvalidCode, "the device code's description is damaged");
    parts_.push_back({text.substr(0, keyEnd), text.substr(keyEnd + 1)});
  }
  if (!std::ranges::is_sorted(parts_)) std::ranges::sort(parts_);
}

std::optional<std::string> Records::find(std::string_view key) const {
  const auto parts = std::ranges::equal_range(parts_, key, {}, &Part::key);
  if (parts.empty()) return std::nullopt;
  std::string text;
  for (const Part& part : parts) text += part.numberedText.substr(kNumberDigits + 1);
  return text;
}

std::vector<std::string> Records::keysAfter(std::string_view prefix) const {
  std::vector<std::string> keys;
  for (const Part& part : parts_)
    if (part.key.starts_with(prefix)) keys.emplace_back(part.key.substr(prefix.size()));
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

}  // namespace chip::code
