#include "frontend/host_types.h"

#include "frontend/override_target.h"

namespace chip::passes {
namespace {

// Never instantiated. It may name TargetInfo's protected members.
struct TargetInfoProbe : clang::TargetInfo {
  static void enableFloatTypes(clang::TargetInfo& target) {
    target.*& TargetInfoProbe::HasBFloat16 = true;
    // Clang asks this of every floating type of 16 bytes, long double included.
    target.*& TargetInfoProbe::HasFloat128 = true;
  }
};

bool alwaysTrue(const clang::TargetInfo*) { return true; }

}  // namespace

void adoptHostTypes(clang::TargetInfo& device, const clang::TargetInfo& host) {
  if (!device.hasInt128Type())
    overrideTarget(device, &clang::TargetInfo::hasInt128Type, alwaysTrue);
  TargetInfoProbe::enableFloatTypes(device);
  clang::TransferrableTargetInfo& layouts = device;
  layouts.LongDoubleWidth = host.getLongDoubleWidth();
  layouts.LongDoubleAlign = host.getLongDoubleAlign();
  layouts.LongDoubleFormat = &host.getLongDoubleFormat();
  layouts.BFloat16Width = layouts.BFloat16Align = host.getBFloat16Width();
  layouts.BFloat16Format = &host.getBFloat16Format();
}

}  // namespace chip::passes
