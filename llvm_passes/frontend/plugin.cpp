// A Clang plugin that gives the SPIR-V target the host's __int128, __bf16 and long double. Stock
// Clang rejects the first two, and with them <immintrin.h>, and silently halves the third.
#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include <algorithm>
#include <array>
#include <bit>

#include "frontend/explain_missing_device_link.h"
#include "frontend/open_standard_library.h"
#include "frontend/restrain_optimiser.h"

namespace chip::passes {
namespace {

bool yes(const clang::TargetInfo*) { return true; }

// Clang has no option for this and does not export the class to derive from, so the target gets a
// copy of its virtual table with two answers changed. The layouts are the Itanium C++ ABI's.
void allowHostTypes(clang::TargetInfo& target) {
  struct VirtualMember {
    size_t offsetPlusOne;
    ptrdiff_t adjustment;
  };
  constexpr size_t kPrefix = 2;     // the offset to the top, and the type
  constexpr size_t kEntries = 256;  // more than TargetInfo has virtual functions
  static std::array<const void*, kPrefix + kEntries> copy;

  auto& table = reinterpret_cast<const void* const*&>(target);
  std::copy_n(table - kPrefix, copy.size(), copy.begin());
  for (auto question : {&clang::TargetInfo::hasInt128Type, &clang::TargetInfo::hasBFloat16Type}) {
    const auto member = std::bit_cast<VirtualMember>(question);
    copy.at(kPrefix + member.offsetPlusOne / sizeof(void*)) = reinterpret_cast<const void*>(&yes);
  }
  table = &copy[kPrefix];
}

class MatchHostTypes : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    clang::TargetInfo& device = compiler.getTarget();
    if (const clang::TargetInfo* host = compiler.getAuxTarget();
        host && device.getTriple().isSPIRV()) {
      restrainOptimiser();
      allowHostTypes(device);
      clang::TransferrableTargetInfo& layouts = device;
      layouts.LongDoubleWidth = host->getLongDoubleWidth();
      layouts.LongDoubleAlign = host->getLongDoubleAlign();
      layouts.LongDoubleFormat = &host->getLongDoubleFormat();
      layouts.BFloat16Width = layouts.BFloat16Align = host->getBFloat16Width();
      layouts.BFloat16Format = &host->getBFloat16Format();
    } else if (compiler.getLangOpts().GPURelocatableDeviceCode) {
      ExplainMissingDeviceLink::addTo(compiler.getCodeGenOpts());
    }
    return std::make_unique<OpenStandardLibrary>();
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override {
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<MatchHostTypes> kRegistration(
    "chip", "give device code the host's types");

}  // namespace
}  // namespace chip::passes
