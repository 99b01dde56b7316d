// Overrides a virtual function of Clang's SPIR-V target, whose class Clang does not export to
// derive from. The target gets a copy of its vtable, which has only TargetInfo's slots, with one
// changed.
#pragma once

#include <clang/Basic/TargetInfo.h>

#include <bit>
#include <list>
#include <vector>

namespace chip::passes {

// In the Itanium C++ ABI, a pointer to a virtual member holds its offset in the vtable, plus one.
template <class VirtualMember>
size_t slotOf(VirtualMember member) {
  struct Representation {
    size_t offsetPlusOne;
    ptrdiff_t adjustment;
  };
  return std::bit_cast<Representation>(member).offsetPlusOne / sizeof(void*);
}

template <class Result, class... Parameters>
void overrideTarget(clang::TargetInfo& target,
                    Result (clang::TargetInfo::*member)(Parameters...) const,
                    Result (*replacement)(const clang::TargetInfo*, Parameters...)) {
  // Never instantiated. Its own virtual function takes the first slot after TargetInfo's.
  struct Probe : clang::TargetInfo {
    virtual void firstSlotAfterBase() = 0;
  };
  constexpr size_t kPrefix = 2;  // the offset to the top, and the type
  auto& vtable = reinterpret_cast<const void* const*&>(target);
  // Never freed, as the target's destructor is called through one.
  static auto& copies = *new std::list<std::vector<const void*>>;
  auto& copy = copies.emplace_back(vtable - kPrefix, vtable + slotOf(&Probe::firstSlotAfterBase));
  copy.at(kPrefix + slotOf(member)) = reinterpret_cast<const void*>(replacement);
  vtable = &copy[kPrefix];
}

}  // namespace chip::passes
