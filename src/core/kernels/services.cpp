#include "core/kernels/services.h"

#include <bit>
#include <cstring>

#include "code/message_reader.h"
#include "core/devices/per_device.h"
#include "core/memory/device_allocator.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

using backend::MemoryKind;

code::U64 addressOf(const Block& block) { return reinterpret_cast<code::U64>(block.get()); }

// Avoids Stream::synchronize, which would re-enter printMessages.
template <class Enqueue>
void runAndWait(Device& device, Enqueue enqueue) {
  Stream& stream = streamsOf(device).internal();
  stream.submit(std::move(enqueue));
  stream.drain();
}

void zero(backend::Queue& queue, char* start, size_t bytes) {
  queue.fill(start, std::array<std::byte, 8>{}, bytes);
}

}  // namespace

KernelServices& servicesOf(const Device& device) { return perDevice<KernelServices>(device); }

void KernelServices::makeRing() {
  Block counters = allocatorOf(device_).allocate(MemoryKind::Device, sizeof(code::MessageCounters));
  runAndWait(device_,
             [&](backend::Queue& queue) { zero(queue, counters.get(), sizeOf(counters)); });
  const size_t capacity = std::bit_ceil(std::max<size_t>(ringBytes_, 1024));
  ring_ = allocatorOf(device_).allocate(MemoryKind::Host, sizeof(code::MessageRing) + capacity);
  std::memset(ring_.get(), 0, sizeOf(ring_));
  new (ring_.get()) code::MessageRing{.capacity = capacity};
  counters_ = std::move(counters);
  for (const Block* block : {&ring_, &counters_})
    exposed_.add(device_, block->get(), sizeOf(*block), "buffer for printf");
  lostSoFar_ = 0;
  hasRing_ = true;
}

template <class Header>
Block KernelServices::makeHeap(const Header& header, size_t bytes, size_t bitmapBytes) {
  Block heap =
      allocatorOf(device_).allocate(MemoryKind::Device, sizeof header + bytes + bitmapBytes);
  runAndWait(device_, [&](backend::Queue& queue) {
    queue.copy(heap.get(), &header, sizeof header);
    if (bitmapBytes != 0) zero(queue, heap.get() + sizeof header + bytes, bitmapBytes);
  });
  exposed_.add(device_, heap.get(), sizeOf(heap), "heap for malloc");
  return heap;
}

const Block& KernelServices::heapFor(const code::StateLayout& layout) {
  if (!layout.hasBitmapHeap) {
    if (layout.usesHeap && !heap_)
      heap_ = makeHeap(code::HeapHeader{.bytes = heapBytes_}, heapBytes_, 0);
    return heap_;
  }
  if (!bitmapHeap_) {
    const size_t units = heapBytes_ / code::BitmapHeap::kUnitBytes;
    bitmapHeap_ = makeHeap(code::BitmapHeap{.units = units}, units * code::BitmapHeap::kUnitBytes,
                           (units / 64 + 1) * sizeof(code::U64));
  }
  return bitmapHeap_;
}

code::StateHeader KernelServices::headerFor(const code::StateLayout& layout) {
  const std::lock_guard lock(mutex_);
  if (layout.usesMessages && !ring_) makeRing();
  return {addressOf(ring_), addressOf(counters_), addressOf(heapFor(layout))};
}

const void* KernelServices::atomicLock() {
  const std::lock_guard lock(mutex_);
  if (!atomicLock_) {
    Block word = allocatorOf(device_).allocate(MemoryKind::Device, sizeof(uint64_t));
    runAndWait(device_, [&](backend::Queue& queue) { zero(queue, word.get(), sizeof(uint64_t)); });
    atomicLock_ = std::move(word);
  }
  return atomicLock_.get();
}

void KernelServices::printMessages() {
  if (!hasRing_) return;
  // Held even for the check, so that no thread returns success while another is printing an abort.
  const std::lock_guard lock(mutex_);
  auto* ring = reinterpret_cast<code::MessageRing*>(ring_.get());
  if (!ring || !code::hasMessages(*ring)) return;
  const code::DrainResult result = code::drainMessages(*ring, stdout, stderr);
  if (result.overflowed && !device_.fault()) reportLostMessages();
  if (result.aborted) device_.setFault(hipErrorAssert);
}

void KernelServices::reportLostMessages() {
  code::MessageCounters counters{};
  runAndWait(device_, [&](backend::Queue& queue) {
    queue.copy(&counters, counters_.get(), sizeof counters);
  });
  if (counters.lost <= lostSoFar_) return;
  log(LogLevel::Warn, counters.lost - lostSoFar_,
      " messages from kernels were lost: the buffer of ", ringBytes(),
      " bytes was full. hipDeviceSetLimit(hipLimitPrintfFifoSize) enlarges it");
  lostSoFar_ = counters.lost;
}

void KernelServices::setRingBytes(size_t bytes) {
  const std::lock_guard lock(mutex_);
  require((!ring_ || bytes == ringBytes_) && bytes <= device_.info().memoryBytes);
  ringBytes_ = bytes;
}

void KernelServices::setHeapBytes(size_t bytes) {
  const std::lock_guard lock(mutex_);
  require(((!heap_ && !bitmapHeap_) || bytes == heapBytes_) && bytes <= device_.info().memoryBytes);
  heapBytes_ = bytes;
}

void KernelServices::reset() {
  const std::lock_guard lock(mutex_);
  hasRing_ = false;
  exposed_ = {};
  ring_ = nullptr;
  counters_ = nullptr;
  heap_ = nullptr;
  atomicLock_ = nullptr;
  bitmapHeap_ = nullptr;
  ringBytes_ = kDefaultRingBytes;
  heapBytes_ = kDefaultHeapBytes;
}

}  // namespace chip::core
