#include "core/kernels/amd_identity.h"

#include <link.h>

#include <algorithm>
#include <atomic>
#include <span>

#include "core/base/guarded.h"
#include "support/log.h"

namespace chip::core {
namespace {

// Identifies the program or shared library. dladdr would also search its symbols, slowly. This
// takes a lock of the loader's, so it must not be called under ours.
const void* binaryAt(const void* address) {
  const auto check = [](dl_phdr_info* binary, size_t, void* data) {
    auto& sought = *static_cast<const void**>(data);
    const uintptr_t offset = reinterpret_cast<uintptr_t>(sought) - binary->dlpi_addr;
    for (const auto& segment : std::span(binary->dlpi_phdr, binary->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD || offset - segment.p_vaddr >= segment.p_memsz) continue;
      sought = binary->dlpi_phdr;
      return 1;
    }
    return 0;
  };
  return dl_iterate_phdr(check, static_cast<void*>(&address)) != 0 ? address : nullptr;
}

struct NamedFile {
  const char* name;
  const void* binary;
  code::AmdTarget target;
};

struct NamedFiles {
  std::vector<NamedFile> files;  // in the order of loading
};

std::vector<code::AmdTarget> targetsIn(const void* binary) {
  const auto named = lockGlobal<NamedFiles>();
  std::vector<code::AmdTarget> targets;
  for (const NamedFile& file : named->files)
    if (file.binary == binary) targets.push_back(file.target);
  return targets;
}

const void* firstNamedBinary() {
  const auto named = lockGlobal<NamedFiles>();
  return named->files.empty() ? nullptr : named->files.front().binary;
}

bool hasKernels(const void* binary) {
  return std::ranges::any_of(registeredBundles(),
                             [&](const void* bundle) { return binaryAt(bundle) == binary; });
}

void warnOfMixedWidths(const std::vector<code::AmdTarget>& targets) {
  static std::atomic_flag warned;
  const auto [narrow, wide] = std::ranges::minmax(targets, {}, &code::AmdTarget::waveSize);
  if (narrow.waveSize == wide.waveSize || warned.test_and_set()) return;
  log(LogLevel::Warn, "files built for ", narrow.id, " and for ", wide.id,
      " are linked together. Each kernel keeps its own width, but devices report a warpSize of ",
      narrow.waveSize);
}

}  // namespace

void registerAmdTarget(const char* name, int waveSize) {
  std::optional<code::AmdTarget> target = code::parseAmdTarget(name);
  if (!target) return;
  target->waveSize = waveSize;
  const void* binary = binaryAt(name);
  const auto named = lockGlobal<NamedFiles>();
  named->files.push_back({name, binary, *target});
}

void unregisterAmdTarget(const char* name) {
  const auto named = lockGlobal<NamedFiles>();
  std::erase_if(named->files, [&](const NamedFile& file) { return file.name == name; });
}

bool hasAmdCode() { return !lockGlobal<NamedFiles>()->files.empty(); }

std::optional<code::AmdTarget> amdTargetSeenBy(const void* caller) {
  const void* first = firstNamedBinary();
  if (!first) return std::nullopt;
  const void* own = binaryAt(caller);
  std::vector<code::AmdTarget> targets = targetsIn(own);
  if (targets.empty() && !hasKernels(own)) targets = targetsIn(first);
  if (!targets.empty()) warnOfMixedWidths(targets);
  return code::preferredAmdTarget(targets);
}

}  // namespace chip::core
