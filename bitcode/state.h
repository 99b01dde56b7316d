// How the device library reaches the memory that the runtime provides.
#pragma once

#include <hip/device/atomics.h>
#include <hip/device/barriers.h>

#include "code/device_abi.h"

using chip::code::U32;
using chip::code::U64;

// All give the module's state. Calling one tells the runtime which part of the header is used.
extern "C" __CHIP_PURE chip::code::StateHeader* __chip_state_for_messages();
extern "C" __CHIP_PURE const chip::code::StateHeader* __chip_state_for_heap();
extern "C" __CHIP_PURE chip::code::StateHeader* __chip_state_for_grid();

template <class T>
__CHIP_INLINE T* globalPointer(U64 address) {
  // NOLINTNEXTLINE: only a C cast changes address space.
  return (T*)reinterpret_cast<__attribute__((address_space(1))) T*>(address);
}

// A load that sees other blocks' and the host's writes.
__CHIP_INLINE U64 freshLoad(const U64& word) { return static_cast<const volatile U64&>(word); }
