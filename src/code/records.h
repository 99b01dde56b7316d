// Named texts carried near the start of a SPIR-V module, in OpSourceExtension strings.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chip::code {

// Add one when an earlier release would misread what hipcc builds. It writes the last.
inline constexpr std::array<std::string_view, 2> kFormatVersions{"1", "2"};

inline constexpr std::string_view kVersionKey = "version";
inline constexpr std::string_view kStateKey = "state";
inline constexpr std::string_view kKernelKeyPrefix = "kernel.";

// The strings that carry one text: "chip <key> <part number> <part of the text>".
std::vector<std::string> recordStrings(std::string_view key, std::string_view text);

class Records {
 public:
  // Reads no further than the module's debug section. Throws Failure::InvalidCode.
  explicit Records(std::string_view module);

  std::optional<std::string> find(std::string_view key) const;
  // What follows the prefix, in each key that starts with it.
  std::vector<std::string> keysAfter(std::string_view prefix) const;

 private:
  struct Part {
    std::string_view key;
    std::string_view numberedText;
    auto operator<=>(const Part&) const = default;
  };
  std::vector<Part> parts_;  // sorted
};

}  // namespace chip::code
