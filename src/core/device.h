// One HIP device: its driver, memory, streams and health.
#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "backend/discovery.h"
#include "core/kernels/services.h"
#include "core/memory/heap.h"
#include "core/streams/stream_set.h"

namespace chip::core {

inline constexpr int kWarpSize = 32;
inline constexpr uint32_t kMaxBlockThreads = 1024;

// What programs can set and read back. No driver has a use for any of it.
struct DevicePreferences {
  std::atomic<unsigned> flags;
  std::atomic<hipFuncCache_t> cacheConfig;
  std::atomic<hipSharedMemConfig> sharedConfig;
  std::atomic<size_t> stackBytes;
};

// Thread-safe, and never destroyed.
class Device {
 public:
  Device(int ordinal, backend::Candidate candidate);

  int ordinal() const { return ordinal_; }
  // The driver's figures, within HIP's limits.
  const backend::DeviceInfo& info() const { return candidate_.info; }
  // On one multiprocessor. A CPU core runs a block to its end before it starts the next.
  int maxResidentBlocks() const { return info().type == backend::DeviceType::Cpu ? 1 : 16; }
  // Opens the device on first use.
  backend::Device& driver();
  bool isOpen() const { return driver_ != nullptr; }
  // Opens it in the program's own context. Returns false if the handles are of another device.
  bool adopt(const backend::NativeHandles& handles);

  StreamSet& streams() { return streams_; }
  KernelServices& services() { return services_; }
  DevicePreferences& preferences() { return preferences_; }

  // Gives cached memory back to the driver before it fails.
  Block allocate(backend::MemoryKind kind, size_t bytes);
  // By this process's own count; and within what the driver has left, which is slower to learn.
  size_t freeBytes() const;
  size_t availableBytes();
  // Counts memory that is not from allocate() as taken, or with a negative size as free again.
  void countAsUsed(ptrdiff_t bytes) { otherUsedBytes_ += bytes; }
  // Whether the address is in memory that the driver gave us, in use or not.
  bool reserves(const void* address) const;
  void releaseUnusedMemory();

  bool reaches(Device& owner, backend::MemoryKind kind);
  // The device is the processor that runs this code.
  bool isHost() const {
    return info().type == backend::DeviceType::Cpu && info().reachesPageableMemory;
  }
  // Returns whether that changed anything.
  bool setPeerAccess(const Device& peer, bool enabled);

  // A fault lasts until a reset, as on a GPU. The first one is kept.
  void setFault(hipError_t code, std::string_view reason = {});
  hipError_t fault() const { return fault_; }
  void requireHealthy() const { require(fault_ == hipSuccess, fault_); }

  // What a synchronisation does once it has waited: prints messages, makes memory coherent and
  // refuses with the fault, if there is one.
  void concludeWait();
  void synchronize();

  // Counts resets, so that what was set up before one can tell.
  uint64_t generation() const { return generation_; }
  // Forgets faults and settings. reset.h does the whole of hipDeviceReset.
  void startAfresh();

  std::atomic_flag hasBuiltAhead;

 private:
  Block takeBlock(backend::MemoryKind kind, size_t bytes);

  const int ordinal_;
  backend::Candidate candidate_;
  std::mutex mutex_;
  std::atomic<backend::Device*> driver_ = nullptr;
  std::set<const Device*> peers_;
  std::atomic<hipError_t> fault_ = hipSuccess;
  std::atomic<uint64_t> generation_ = 0;
  DevicePreferences preferences_;
  // One for each kind of memory, and then one for a CPU's small blocks.
  std::array<Heap, 4> heaps_;
  std::atomic<size_t> otherUsedBytes_ = 0;
  StreamSet streams_{*this};
  KernelServices services_{*this};
};

}  // namespace chip::core
