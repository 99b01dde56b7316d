#include "backend/opencl/nvidia_free_memory.h"

#include <dlfcn.h>

#include <cstdio>
#include <fstream>

#include "support/error.h"
#include "support/log.h"

namespace chip::backend::opencl {
namespace {

// Each function of NVML returns zero on success.
template <class... Arguments>
bool callNvml(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libnvidia-ml.so.1", RTLD_LAZY | RTLD_LOCAL);
  void* function = library ? dlsym(library, name) : nullptr;
  return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

}  // namespace

size_t nvidiaFreeBytes(const DeviceInfo& info) {
  static const bool isStarted = callNvml("nvmlInit_v2");
  if (!isStarted || !info.pci) return SIZE_MAX;
  char address[32];
  std::snprintf(address, sizeof address, "%08x:%02x:%02x.0", info.pci->domain, info.pci->bus,
                info.pci->device);
  void* device = nullptr;
  struct {
    unsigned long long total, free, used;
  } memory{};
  const bool isKnown = callNvml("nvmlDeviceGetHandleByPciBusId_v2", +address, &device) &&
                       callNvml("nvmlDeviceGetMemoryInfo", device, &memory);
  return isKnown ? memory.free : SIZE_MAX;
}

void requireFreeHostMemory(size_t bytes) {
  std::ifstream figures("/proc/meminfo");
  size_t kilobytes = 0;
  for (std::string line; std::getline(figures, line);) {
    if (std::sscanf(line.c_str(), "MemAvailable: %zu", &kilobytes) != 1) continue;
    if (bytes <= kilobytes << 10) return;
    const std::string reason =
        concat("NVIDIA's OpenCL driver needs as much host memory as device memory: ", bytes,
               " bytes were asked for, and the host has ", kilobytes << 10);
    log(LogLevel::Warn, reason);
    throw Error(Failure::OutOfMemory, reason);
  }
}

}  // namespace chip::backend::opencl
