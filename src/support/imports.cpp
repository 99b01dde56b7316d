#include "support/imports.h"

#include <link.h>

#include <cstdint>
#include <cstring>
#include <span>
#include <string>

namespace chip {
namespace {

std::string_view dynamicStringsOf(const dl_phdr_info& file) {
  uintptr_t start = 0, bytes = 0;
  for (const ElfW(Phdr) & segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
    const auto* entry = reinterpret_cast<const ElfW(Dyn)*>(file.dlpi_addr + segment.p_vaddr);
    if (segment.p_type != PT_DYNAMIC || entry == _DYNAMIC) continue;
    for (; entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_STRTAB) start = entry->d_un.d_ptr;
      if (entry->d_tag == DT_STRSZ) bytes = entry->d_un.d_val;
    }
  }
  // The loader does not relocate a dynamic section that is read-only, such as the vDSO's.
  return {reinterpret_cast<const char*>(start < file.dlpi_addr ? start + file.dlpi_addr : start),
          bytes};
}

// The executable comes first.
bool isInFirstFiles(std::string_view part, size_t files) {
  struct Search {
    std::string_view part;
    size_t filesLeft;
    bool isFound = false;
  } search{part, files};
  const auto look = [](dl_phdr_info* file, size_t, void* erased) -> int {
    auto& [part, filesLeft, isFound] = *static_cast<Search*>(erased);
    const std::string_view names = dynamicStringsOf(*file);
    isFound = memmem(names.data(), names.size(), part.data(), part.size());
    return isFound || --filesLeft == 0;
  };
  dl_iterate_phdr(look, &search);
  return search.isFound;
}

}  // namespace

bool isNamedByOtherFile(std::string_view symbol) {
  return otherFileMentions(std::string(symbol) + '\0');
}

bool otherFileMentions(std::string_view part) { return isInFirstFiles(part, SIZE_MAX); }

bool programMentions(std::string_view part) { return isInFirstFiles(part, 1); }

}  // namespace chip
