#include "core/memory/host_windows.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <thread>
#include <utility>

#include "core/base/guarded.h"
#include "core/devices/failures.h"
#include "core/devices/lifetime.h"
#include "core/devices/upcalls.h"
#include "core/memory/device_allocator.h"
#include "core/streams/stream_set.h"
#include "support/error.h"
#include "support/fatal_signals.h"

namespace chip::core {
namespace {

constexpr size_t kWindowBytes = size_t{64} << 10;
constexpr std::chrono::milliseconds kLongestOpen(5);

struct Slab {
  Device* device;
  size_t bytes;
};

class Window {
 public:
  // The pages are filled elsewhere and then moved, so that no thread sees them empty.
  Window(Device& device, char* start, size_t bytes)
      : device_(device),
        start_(start),
        bytes_(bytes),
        original_(allocatorOf(device).allocate(backend::MemoryKind::Host, bytes)) {
    transfer([&](backend::Queue& queue) { queue.copy(original_.get(), start, bytes); });
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (pages == MAP_FAILED || mremap(std::memcpy(pages, original_.get(), bytes), bytes, bytes,
                                      MREMAP_MAYMOVE | MREMAP_FIXED, start) == MAP_FAILED)
      throw Error(Failure::System, concat("cannot map device memory: ", std::strerror(errno)));
  }

  ~Window() {
    mmap(start_, bytes_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0);
  }

  // Only bytes that the host has changed are written, as a kernel may be at work on the others.
  void writeBack() {
    mprotect(start_, bytes_, PROT_READ);
    char *const original = original_.get(), *const end = start_ + bytes_;
    if (std::memcmp(start_, original, bytes_) == 0) return;
    transfer([&](backend::Queue& queue) {
      for (char* next = start_; next != end;) {
        const auto [first, old] = std::mismatch(next, end, original + (next - start_));
        next = std::mismatch(first, end, old, std::not_equal_to()).first;
        if (next != first) queue.copy(first, std::memcpy(old, first, next - first), next - first);
      }
    });
  }

  Device& device() const { return device_; }

 private:
  template <class Enqueue>
  void transfer(Enqueue&& enqueue) const {
    Stream& stream = streamsOf(device_).internal();
    stream.submit(enqueue);
    stream.drain();
    device_.requireHealthy();
  }

  Device& device_;
  char* const start_;
  const size_t bytes_;
  const Block original_;  // what the device held when it opened
};

}  // namespace

// Its lock is recursive, since allocating a window's buffer may free idle slabs.
class WindowTable {
 public:
  static auto lock() { return lockGlobal<WindowTable, std::recursive_mutex>(); }

  void add(char* start, const Slab& slab) {
    slabs_[start] = slab;
    Pager pager{};
    pager.sa_flags = SA_SIGINFO;
    pager.sa_sigaction = [](int, siginfo_t* fault, void*) {
      const CallScope scope(thisThread());
      lock()->serve(static_cast<char*>(fault->si_addr), scope.admitted());
    };
    startPaging(start, slab.bytes, pager);
  }

  void remove(char* start) {
    if (!slabs_.contains(start)) return;
    closeAll();
    slabs_.erase(start);
    stopPaging(start);
  }

  void closeAll() {
    for (auto& [start, window] : std::exchange(windows_, {})) {
      try {
        window.writeBack();
      } catch (...) {
        window.device().setFault(reportException("the host's write to device memory"));
      }
    }
    HostWindows::anyIsOpen_ = isOpening_;
  }

 private:
  // After a failure the access faults again, as an ordinary crash.
  void serve(char* address, bool mayCallDriver) {
    const auto after = slabs_.upper_bound(address);
    if (after == slabs_.begin()) return;
    const auto [slabStart, slab] = *std::prev(after);
    const size_t offset = (address - slabStart) / kWindowBytes * kWindowBytes;
    if (offset >= slab.bytes) return;
    try {
      require(mayCallDriver, hipErrorDeinitialized);
      // Another thread's wait or launch must see it from before the copy until it closes.
      HostWindows::anyIsOpen_ = isOpening_ = true;
      windows_.try_emplace(slabStart + offset, *slab.device, slabStart + offset,
                           std::min(kWindowBytes, slab.bytes - offset));
      if (!std::exchange(hasCloser_, true)) std::thread(closeInTime).detach();
      wasUsed_ = true;
    } catch (...) {
      reportException("the host's access to device memory");
      stopPaging(slabStart);
    }
    isOpening_ = false;
  }

  static void closeInTime() {
    for (bool goesOn = true; goesOn;) {
      std::this_thread::sleep_for(kLongestOpen);
      const CallScope scope(thisThread());
      if (!scope.admitted()) return;
      const auto table = lock();
      table->closeAll();
      goesOn = table->hasCloser_ = std::exchange(table->wasUsed_, false);
    }
  }

  std::map<char*, Slab> slabs_;
  std::map<char*, Window> windows_;
  bool isOpening_ = false;
  bool hasCloser_ = false;  // a thread that runs closeInTime
  bool wasUsed_ = false;    // since that last looked
};

// A page that the slab only partly fills may hold other memory too.
void HostWindows::allow(Device& device, char* slab, size_t bytes) {
  const size_t page = getpagesize();
  if (device.info().reservesDeviceAddresses && reinterpret_cast<uintptr_t>(slab) % page == 0 &&
      upcall::hasAmdCode())
    WindowTable::lock()->add(slab, {&device, bytes / page * page});
}

void HostWindows::forbid(char* slab) { WindowTable::lock()->remove(slab); }

void HostWindows::closeOpenOnes() { WindowTable::lock()->closeAll(); }

}  // namespace chip::core
