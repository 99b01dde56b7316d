#include "frontend/host_types.h"

#include <bit>
#include <vector>

namespace chip::passes {
namespace {

// Never instantiated. Its own virtual function takes the first slot after TargetInfo's, and it may
// name TargetInfo's protected members.
struct TargetInfoProbe : clang::TargetInfo {
  virtual void firstSlotAfterBase() = 0;

  static void enableFloatTypes(clang::TargetInfo& target) {
    target.*& TargetInfoProbe::HasBFloat16 = true;
    // Clang asks this of every floating type of 16 bytes, long double included.
    target.*& TargetInfoProbe::HasFloat128 = true;
  }
};

// In the Itanium C++ ABI, a pointer to a virtual member holds its offset in the vtable, plus one.
template <class VirtualMember>
size_t slotOf(VirtualMember member) {
  struct Representation {
    size_t offsetPlusOne;
    ptrdiff_t adjustment;
  };
  return std::bit_cast<Representation>(member).offsetPlusOne / sizeof(void*);
}

bool alwaysTrue(const clang::TargetInfo*) { return true; }

// The SPIR-V target overrides hasInt128Type, and Clang does not export its class to derive from.
// So the target gets a copy of its vtable, which has only TargetInfo's slots, with that one
// changed.
void enableInt128(clang::TargetInfo& target) {
  constexpr size_t kPrefix = 2;  // the offset to the top, and the type
  auto& vtable = reinterpret_cast<const void* const*&>(target);
  // Never freed, as the target's destructor is called through it.
  static auto& copy = *new std::vector<const void*>(
      vtable - kPrefix, vtable + slotOf(&TargetInfoProbe::firstSlotAfterBase));
  copy.at(kPrefix + slotOf(&clang::TargetInfo::hasInt128Type)) =
      reinterpret_cast<const void*>(&alwaysTrue);
  vtable = &copy[kPrefix];
}

}  // namespace

void adoptHostTypes(clang::TargetInfo& device, const clang::TargetInfo& host) {
  if (!device.hasInt128Type()) enableInt128(device);
  TargetInfoProbe::enableFloatTypes(device);
  clang::TransferrableTargetInfo& layouts = device;
  layouts.LongDoubleWidth = host.getLongDoubleWidth();
  layouts.LongDoubleAlign = host.getLongDoubleAlign();
  layouts.LongDoubleFormat = &host.getLongDoubleFormat();
  layouts.BFloat16Width = layouts.BFloat16Align = host.getBFloat16Width();
  layouts.BFloat16Format = &host.getBFloat16Format();
}

}  // namespace chip::passes
