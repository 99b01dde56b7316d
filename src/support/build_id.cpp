#include "support/build_id.h"

#include <elf.h>

#include <cstring>
#include <fstream>

namespace chip {
namespace {

template <class T>
bool readAt(std::ifstream& file, uint64_t offset, T& value, size_t bytes = sizeof(T)) {
  file.seekg(static_cast<std::streamoff>(offset));
  return file.read(reinterpret_cast<char*>(&value), static_cast<std::streamsize>(bytes)).good();
}

std::string buildIdIn(std::ifstream& file, const Elf64_Phdr& notes) {
  constexpr size_t kLongestId = 64;
  const uint64_t alignment = notes.p_align == 8 ? 8 : 4;
  const auto aligned = [&](uint64_t offset) { return (offset + alignment - 1) & -alignment; };
  Elf64_Nhdr note;
  for (uint64_t at = notes.p_offset;
       at - notes.p_offset < notes.p_filesz && readAt(file, at, note);) {
    const uint64_t contents = aligned(at + sizeof note + note.n_namesz);
    if (note.n_type == NT_GNU_BUILD_ID && note.n_descsz <= kLongestId) {
      std::string id(note.n_descsz, '\0');
      return readAt(file, contents, *id.data(), id.size()) ? id : "";
    }
    at = aligned(contents + note.n_descsz);
  }
  return {};
}

}  // namespace

std::string buildIdOf(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  Elf64_Ehdr header;
  if (!readAt(file, 0, header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return {};
  for (size_t i = 0; i < header.e_phnum; ++i) {
    Elf64_Phdr segment;
    if (!readAt(file, header.e_phoff + i * header.e_phentsize, segment)) break;
    if (segment.p_type != PT_NOTE) continue;
    if (std::string id = buildIdIn(file, segment); !id.empty()) return id;
  }
  return {};
}

}  // namespace chip
