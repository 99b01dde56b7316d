// Lets inline assembly for AMD's and NVIDIA's GPUs through Clang, to compile/lower_assembly.cpp.
#pragma once

#include <clang/Basic/CharInfo.h>

#include "frontend/override_target.h"

namespace chip::passes {

// Every letter that Clang does not know for all targets names a kind of register.
inline bool allowRegister(const clang::TargetInfo*, const char*&,
                          clang::TargetInfo::ConstraintInfo& constraint) {
  constraint.setAllowsRegister();
  return true;
}

// nvcc takes %laneid for %%laneid.
inline std::optional<std::string> keepRegisterName(const clang::TargetInfo*, char first) {
  return clang::isLetter(first) ? std::optional(std::string{'%', first}) : std::nullopt;
}

// For clobbers, such as "vcc".
inline bool knowsRegister(const clang::TargetInfo*, llvm::StringRef) { return true; }

inline void acceptAssembly(clang::TargetInfo& device) {
  overrideTarget(device, &clang::TargetInfo::isValidGCCRegisterName, knowsRegister);
  overrideTarget(device, &clang::TargetInfo::validateAsmConstraint, allowRegister);
  overrideTarget(device, &clang::TargetInfo::handleAsmEscapedChar, keepRegisterName);
}

}  // namespace chip::passes
