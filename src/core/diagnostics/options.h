// The settings that turn checks and traces on, read once at the program's first HIP call.
#pragma once

#include <string>

namespace chip::core {

enum class Tuning {
  Off,
  On,
  Eager,  // every launch waits for a tuned variant, and takes it untimed
};

struct DiagnosticOptions {
  Tuning tuning = Tuning::On;
  bool checksArguments = false;
  bool checksMemory = false;
  bool traces = false;
  bool launchesBlock = false;
  // Any of the last three: each launch and copy must then be submitted by itself.
  bool watchesWork = false;

  static DiagnosticOptions fromSettings();
};

inline const DiagnosticOptions& diagnostics() {
  static const DiagnosticOptions options = DiagnosticOptions::fromSettings();
  return options;
}

// An interned copy, never freed, for names that must outlive their module.
const char* internedText(std::string text);

}  // namespace chip::core
