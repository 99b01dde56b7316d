#include "support/imports.h"

#include <link.h>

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

}  // namespace

bool isNamedByOtherFile(std::string_view symbol) {
  std::string terminated = std::string(symbol) + '\0';
  const auto names = [](dl_phdr_info* file, size_t, void* name) -> int {
    return dynamicStringsOf(*file).find(*static_cast<std::string*>(name)) != std::string::npos;
  };
  return dl_iterate_phdr(names, &terminated) != 0;
}

}  // namespace chip
