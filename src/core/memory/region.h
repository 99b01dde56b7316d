// One side of a copy or fill: an address with its pitches, and what kind of memory it is.
#pragma once

#include "core/memory/allocation.h"

namespace chip::core {

using backend::Extent;

struct Region {
  enum class Kind {
    Pageable,    // the program may reuse it as soon as a call returns
    Registered,  // by hipHostRegister
    Host,        // pinned or managed, from the owner's driver
    Device,
  };

  char* start = nullptr;
  size_t rowPitch = 0;
  size_t slicePitch = 0;
  Kind kind = Kind::Pageable;
  Device* owner = nullptr;  // for Host and Device

  static Region pageable(const void* start) {
    return {const_cast<char*>(static_cast<const char*>(start))};
  }
  static Region on(Device& device, char* start) { return {start, 0, 0, Kind::Device, &device}; }

  // Looks the memory up, and refuses an extent that leaves its allocation. A pitch of zero means
  // that the rows, or slices, are packed.
  static Region find(const backend::Strided& side, const Extent& extent);

  bool isOnDevice() const { return kind == Kind::Device; }
  // Whether the device's queues can access it directly.
  bool isNativeTo(Device& device) const;
  // Registered memory that has a mirror is used through that.
  Region current() const;

  Region at(size_t x, size_t y, size_t z) const;
  backend::Strided strided() const { return {start, rowPitch, slicePitch}; }
  bool isPacked(const Extent& extent) const;
};

inline size_t volumeOf(const Extent& extent) {
  return extent.rowBytes * extent.rows * extent.slices;
}
inline bool isEmpty(const Extent& extent) {
  return !extent.rowBytes || !extent.rows || !extent.slices;
}

// a * b + c, refusing an overflow.
size_t checkedOffset(size_t a, size_t b, size_t c = 0);

}  // namespace chip::core
