#include "backend/opencl/cpu/kernel_code.h"

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <mutex>
#include <span>
#include <string_view>

namespace chip::backend::opencl::cpu {
namespace {

// Other functions of a kernel's module lie around its entry.
constexpr uintptr_t kLargestModuleBytes = uintptr_t{4} << 20;

// Nodes are reused and never freed, so that a signal handler can walk the list without a lock.
struct JitKernel {
  std::atomic<uintptr_t> entry = 0;  // zero if the node is free
  std::string entryPoint;            // guarded by listMutex
  JitKernel* next = nullptr;
};
std::atomic<JitKernel*> jitKernels = nullptr;
std::mutex listMutex;

// The path of the program or library that holds the address, if any does.
std::optional<std::string_view> objectAt(uintptr_t address) {
  struct Search {
    uintptr_t address;
    std::optional<std::string_view> path;
  } search{address};
  const auto visit = [](dl_phdr_info* object, size_t, void* data) -> int {
    auto& [wanted, path] = *static_cast<Search*>(data);
    for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type == PT_LOAD &&
          wanted - object->dlpi_addr - segment.p_vaddr < segment.p_memsz)
        path = object->dlpi_name;
    }
    return path.has_value();
  };
  dl_iterate_phdr(visit, &search);
  return search.path;
}

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// PoCL's are .../hip_NAME/VARIANT/hip_NAME.so.
bool isKernelLibrary(std::string_view path) {
  const std::string_view file = fileNameOf(path);
  if (!file.starts_with("hip_") || !file.ends_with(".so")) return false;
  return path.find(file.substr(0, file.rfind('.'))) < path.size() - file.size();
}

}  // namespace

std::shared_ptr<void> listJitKernel(uintptr_t entry, const std::string& entryPoint) {
  const std::lock_guard lock(listMutex);
  JitKernel* node = jitKernels;
  while (node && node->entry) node = node->next;
  if (!node) jitKernels = node = new JitKernel{.next = jitKernels};
  node->entryPoint = entryPoint;
  node->entry = entry;
  return {node, [](JitKernel* listed) { listed->entry = 0; }};
}

bool isKernelCode(uintptr_t address) {
  if (const auto path = objectAt(address)) return isKernelLibrary(*path);
  for (const JitKernel* node = jitKernels; node; node = node->next) {
    const uintptr_t entry = node->entry;
    if (entry && address + kLargestModuleBytes - entry < 2 * kLargestModuleBytes) return true;
  }
  return false;
}

bool isDriverCode(uintptr_t address) {
  const std::string_view file = fileNameOf(objectAt(address).value_or(""));
  return file.starts_with("libpocl") || file.starts_with("libintelocl") ||
         file.starts_with("libcpu_device");
}

std::optional<KernelEntry> kernelEntryOf(uintptr_t address) {
  if (Dl_info symbol; dladdr(reinterpret_cast<void*>(address), &symbol)) {
    constexpr std::string_view kBefore = "_pocl_kernel_", kAfter = "_workgroup";
    const std::string_view name = symbol.dli_sname ? symbol.dli_sname : "";
    if (!name.starts_with(kBefore) || !name.ends_with(kAfter)) return std::nullopt;
    return KernelEntry{
        reinterpret_cast<uintptr_t>(symbol.dli_saddr),
        std::string(name.substr(kBefore.size(), name.size() - kBefore.size() - kAfter.size()))};
  }
  const std::lock_guard lock(listMutex);
  std::optional<KernelEntry> nearest;
  for (const JitKernel* node = jitKernels; node; node = node->next) {
    const uintptr_t entry = node->entry;
    if (entry <= address && entry > (nearest ? nearest->address : 0))
      nearest = {entry, node->entryPoint};
  }
  return nearest;
}

}  // namespace chip::backend::opencl::cpu
