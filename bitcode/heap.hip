// malloc and free, over a bitmap with one bit for each unit of the heap, so that free neighbours
// are one block. Nothing waits for another thread, so it works where threads run in lockstep or
// one at a time.
#include "state.h"

namespace {

using chip::code::BitmapHeap;

// The first unit of a block.
struct alignas(BitmapHeap::kUnitBytes) Header {
  U64 units;
};

constexpr U64 kWordBits = 64;
constexpr U64 kNoPlace = ~0ul;
// A block of more than this part of the heap goes to the lowest place that fits.
constexpr U64 kLargePart = 256;

__device__ BitmapHeap& heap() { return *globalPointer<BitmapHeap>(__chip_state_for_heap()->heap); }
__device__ Header* firstUnit() { return reinterpret_cast<Header*>(&heap() + 1); }
__device__ U64* bitmap() { return reinterpret_cast<U64*>(firstUnit() + heap().units); }

// Units from `start` up to `end`.
struct Span {
  U64 start, end;

  __device__ U64 firstWord() const { return start / kWordBits; }
  __device__ U64 lastWord() const { return (end - 1) / kWordBits; }
  __device__ U64 bitsIn(U64 word) const {
    return (word == firstWord() ? ~0ul << start % kWordBits : ~0ul) &
           (word == lastWord() ? ~0ul >> -end % kWordBits : ~0ul);
  }
};

__device__ void release(Span span) {
  if (span.start >= span.end) return;
#pragma nounroll
  for (U64 word = span.firstWord(); word <= span.lastWord(); ++word)
    atomicAnd(&bitmap()[word], ~span.bitsIn(word));
}

// The span's start if it is free, and otherwise the next start that might be.
__device__ U64 nextCandidate(Span span) {
#pragma nounroll
  for (U64 word = span.lastWord() + 1; word-- > span.firstWord();) {
    const U64 taken = freshLoad(bitmap()[word]);
    if ((taken & span.bitsIn(word)) == 0) continue;
    const U64 freeAbove = ~taken & ~0ul << (63 - __builtin_clzl(taken & span.bitsIn(word)));
    return word * kWordBits + (freeAbove != 0 ? __builtin_ctzl(freeAbove) : kWordBits);
  }
  return span.start;
}

// All or nothing. Words are taken in rising order, so of several rivals one always succeeds.
__device__ bool claim(Span span) {
#pragma nounroll
  for (U64 word = span.firstWord(); word <= span.lastWord(); ++word) {
    const U64 wanted = span.bitsIn(word);
    const U64 before = atomicOr(&bitmap()[word], wanted);
    if ((before & wanted) == 0) continue;
    atomicAnd(&bitmap()[word], ~(wanted & ~before));
    release({span.start, word * kWordBits});
    return false;
  }
  return true;
}

// Small blocks try where a shared cursor points, which gives each thread a place of its own. It
// wraps within about twice the units in use, which leaves the rest of the heap in one piece. When
// it has gone round in vain, and for large blocks, the search is first fit.
__device__ U64 place(U64 units) {
  const U64 total = heap().units;
  const U64 demand = atomicAdd(&heap().demand, units) + units;
  const U64 window = 4ul << (63 - __builtin_clzl(demand));
  const U64 giveUp = freshLoad(heap().cursor) + 2 * window;
  bool followsCursor = units <= total / kLargePart;
  U64 lowest = 0;
  while (freshLoad(heap().taken) + units <= total && lowest + units <= total) {
    U64 start = lowest;
    U64 ticket = 0;
    if (followsCursor) {
      ticket = atomicAdd(&heap().cursor, units);
      start = ticket & (window - 1);
    }
    const U64 next = start + units <= total ? nextCandidate({start, start + units}) : window;
    if (next == start && claim({start, start + units})) return start;
    if (followsCursor) {
      atomicMax(&heap().cursor, ticket + (next - start));
      followsCursor = ticket < giveUp;
    } else {
      lowest = next;
    }
  }
  atomicAdd(&heap().demand, -units);
  return kNoPlace;
}

}  // namespace

// Inlined, the loops of these two would look like waits for another thread.
extern "C" __device__ __noinline__ void* __chip_malloc(U64 bytes) {
  if (bytes / sizeof(Header) >= heap().units) return nullptr;
  const U64 units = 1 + (bytes + sizeof(Header) - 1) / sizeof(Header);
  const U64 start = place(units);
  if (start == kNoPlace) return nullptr;
  atomicAdd(&heap().taken, units);
  __threadfence();  // with the one in free, orders the last owner's accesses before ours
  Header* header = firstUnit() + start;
  header->units = units;
  return header + 1;
}

extern "C" __device__ __noinline__ void __chip_free(void* allocation) {
  if (!allocation) return;
  const Header* header = static_cast<Header*>(allocation) - 1;
  const U64 start = header - firstUnit();
  if (start >= heap().units) return;  // from the heap of an older program
  const U64 units = freshLoad(header->units);
  atomicAdd(&heap().taken, -units);
  __threadfence();
  release({start, start + units});
  // An empty heap fills from its start again.
  if (atomicAdd(&heap().demand, -units) == units) atomicExch(&heap().cursor, 0ul);
}

extern "C" __device__ void __chip_free_sized(void* allocation, U64) { __chip_free(allocation); }
