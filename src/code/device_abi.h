// Memory that the device library and the runtime both read. Compiled programs depend on these
// layouts: a change needs a new format version.
#pragma once

namespace chip::code {

// Spelled without <cstdint>, which the device library does not include.
using U32 = unsigned int;
using U64 = unsigned long;

// The first bytes of a module's state block: device addresses, zero where the module has no use.
struct StateHeader {
  U64 messageRing;      // a MessageRing in host memory that the device can write
  U64 messageCounters;  // MessageCounters in device memory, which has the atomics
  U64 heap;             // a BitmapHeap or a HeapHeader in device memory
  U64 gridArrivals;     // not an address, but grid.sync()'s counter, which starts at zero
  U64 failed;           // not an address: zero until a thread of the module aborts
};

// One for each device, zeroed at first. `capacity` bytes of messages follow it.
struct MessageRing {
  U64 capacity;  // a power of two
  U64 consumed;  // bytes that the host has read, and zeroed, so far
  U64 overflowed;
  U64 aborted;
};

// Zeroed at first.
struct MessageCounters {
  U64 admitted;  // bytes of messages that have been promised room
  U64 reserved;  // bytes of messages that have been given a place
  U64 lost;      // messages that found no room
};

// A message is 64-bit words, wrapping round the ring. The first is written last: its low half is
// the size in bytes and its high half a MessageKind. Then come the format and its arguments. A
// string is its length and then its bytes, padded to a word; any other argument is one word.
enum class MessageKind : U32 { Printf = 1, Abort = 2 };

// One for each device. The runtime sets `units` and zeroes the rest. That many units of heap follow
// it, and then a bitmap in 64-bit words, zeroed at first, with a one for each unit that is taken.
struct BitmapHeap {
  static constexpr U64 kUnitBytes = 16;
  U64 units;
  U64 taken;   // units in blocks
  U64 demand;  // the same, and the units that threads are searching for
  U64 cursor;  // where to try next, modulo a power of two
};

// The heap of a module without StateLayout::hasBitmapHeap, also one for each device. The runtime
// sets `bytes` and zeroes the rest; `bytes` of heap follow it.
struct HeapHeader {
  U64 bytes;
  U64 used;
  U64 freeLists[62];
};

}  // namespace chip::code
