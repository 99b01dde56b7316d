// One HIP device: its driver, settings and fault. Higher layers attach their state with perDevice.
#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "backend/discovery.h"
#include "core/base/guarded.h"
#include "core/base/refusal.h"
#include "core/devices/limits.h"

namespace chip::core {

// What programs can set and read back. Only stackBytes has an effect.
struct DevicePreferences {
  std::atomic<unsigned> flags;
  std::atomic<hipFuncCache_t> cacheConfig;
  std::atomic<hipSharedMemConfig> sharedConfig;
  std::atomic<size_t> stackBytes;
};

// Thread-safe, and never destroyed. driver_ is set once. fault_ goes from success to an error, and
// back only in a reset, which also advances generation_.
class Device {
 public:
  Device(int ordinal, backend::Candidate candidate);

  int ordinal() const { return ordinal_; }
  // The driver's description, with HIP's limits.
  const backend::DeviceInfo& info() const { return candidate_.info; }
  // On one multiprocessor. A CPU core runs a block to its end before it starts the next.
  int maxResidentBlocks() const { return info().type == backend::DeviceType::Cpu ? 1 : 16; }
  // Opens the device on first use.
  backend::Device& driver();
  bool isOpen() const { return driver_ != nullptr; }
  // Opens it in the program's own context. Returns false if the handles are of another device.
  bool adopt(const backend::NativeHandles& handles);

  DevicePreferences& preferences() { return preferences_; }

  bool reaches(Device& owner, backend::MemoryKind kind);
  // Whether the device is the host CPU, and shares its address space.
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

  // The number of resets, plus one. State cached from an earlier generation is stale.
  uint64_t generation() const { return generation_; }
  // Clears the fault and the settings. resetDevice does the whole of hipDeviceReset.
  void resetState();

  std::atomic_flag hasEmulatedDoubles;
  // The program has the driver's handles, or may ask for them.
  std::atomic<bool> hasNativeUsers = false;

 private:
  const int ordinal_;
  backend::Candidate candidate_;
  std::mutex openMutex_;  // held to set driver_
  std::atomic<backend::Device*> driver_ = nullptr;
  Guarded<std::set<const Device*>> peers_;
  std::atomic<hipError_t> fault_ = hipSuccess;
  std::atomic<uint64_t> generation_ = 0;
  DevicePreferences preferences_;
};

}  // namespace chip::core
