// malloc and free: blocks of fixed sizes, cut from the heap once and then kept on free lists.
// Nothing waits for another thread, so it works where threads run in lockstep or one at a time.
#include "state.h"

namespace {

using chip::code::HeapHeader;

struct alignas(16) Block {
  U64 sizeClass;
  U64 next;  // while on a free list
};

constexpr U64 kSizeClasses = sizeof(HeapHeader::freeLists) / sizeof(U64);

// A list's head is a block's link, below a count of changes that exposes a stale head.
constexpr U64 kLinkBits = 36;
constexpr U64 kLinkMask = (1ul << kLinkBits) - 1;

// 32, 48, 64, 96, 128...
__device__ U64 bytesOfClass(U64 sizeClass) { return (32 + 16 * (sizeClass % 2)) << sizeClass / 2; }

__device__ HeapHeader* heap() { return globalPointer<HeapHeader>(__chip_state_for_heap()->heap); }

__device__ Block* blockAt(U64 link) { return reinterpret_cast<Block*>(heap()) + link; }
__device__ U64 linkTo(const Block* block) { return block - blockAt(0); }

__device__ bool replaceHead(U64 sizeClass, U64 head, U64 link) {
  return atomicCAS(&heap()->freeLists[sizeClass], head, (head | kLinkMask) + 1 + link) == head;
}

__device__ Block* reuse(U64 sizeClass) {
  while (true) {
    const U64 head = freshLoad(heap()->freeLists[sizeClass]);
    if ((head & kLinkMask) == 0) return nullptr;
    Block* block = blockAt(head & kLinkMask);
    __threadfence();
    if (replaceHead(sizeClass, head, freshLoad(block->next) & kLinkMask)) return block;
  }
}

__device__ Block* cut(U64 sizeClass) {
  const U64 bytes = bytesOfClass(sizeClass);
  // Checked first, so that a request that cannot fit does not use up the heap.
  if (freshLoad(heap()->used) + bytes > heap()->bytes) return nullptr;
  const U64 offset = atomicAdd(&heap()->used, bytes);
  if (offset + bytes > heap()->bytes) return nullptr;
  Block* block = blockAt((sizeof(HeapHeader) + offset) / sizeof(Block));
  block->sizeClass = sizeClass;
  return block;
}

}  // namespace

extern "C" __device__ void* __chip_malloc(U64 bytes) {
  if (bytes > heap()->bytes) return nullptr;
  U64 fitting = 0;
  while (bytesOfClass(fitting) < bytes + sizeof(Block)) ++fitting;
  for (U64 sizeClass = fitting; sizeClass < kSizeClasses; ++sizeClass) {
    Block* block = reuse(sizeClass);
    if (!block && sizeClass == fitting) block = cut(sizeClass);
    if (block) return block + 1;
  }
  return nullptr;
}

extern "C" __device__ void __chip_free(void* allocation) {
  if (!allocation) return;
  Block* block = static_cast<Block*>(allocation) - 1;
  const U64 sizeClass = freshLoad(block->sizeClass);
  U64 head = 0;
  do {
    head = freshLoad(heap()->freeLists[sizeClass]);
    block->next = head;
    __threadfence();
  } while (!replaceHead(sizeClass, head, linkTo(block)));
}

extern "C" __device__ void __chip_free_sized(void* allocation, U64) { __chip_free(allocation); }
