#include "tools/relocatable_code.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

#include "code/bundle.h"
#include "support/error.h"
#include "support/text.h"

namespace chip::tools {
namespace {

constexpr llvm::StringLiteral kSectionPrefix = "__CLANG_OFFLOAD_BUNDLE__";
constexpr llvm::StringLiteral kLinkedSection = ".hip_gpubin_handle";

void check(llvm::Error status) {
  if (status) throw Error(Failure::InvalidCode, llvm::toString(std::move(status)));
}

template <class T>
T valueOf(llvm::Expected<T> result) {
  check(result.takeError());
  return std::move(*result);
}

void addObject(RelocatableCode& found, llvm::StringRef bytes) {
  if (code::isBundle(bytes)) found.bundles.emplace_back(bytes);
  if (!bytes.starts_with("\177ELF\2\1")) return;
  const auto object = valueOf(llvm::object::ELF64LEFile::create(bytes));
  if (object.getHeader().e_type != llvm::ELF::ET_REL) return;
  std::vector<code::BundleEntry> entries;
  for (const auto& section : valueOf(object.sections())) {
    llvm::StringRef id = valueOf(object.getSectionName(section));
    found.isLinked |= id == kLinkedSection;
    if (!id.consume_front(kSectionPrefix)) continue;
    if (id.starts_with("hip") && !id.contains("spirv64")) {
      throw Error(Failure::NoCodeForDevice, concat("it holds device code for ", id.str(),
                                                   "; recompile it with CHIP's hipcc"));
    }
    const llvm::StringRef part = llvm::toStringRef(valueOf(object.getSectionContents(section)));
    entries.push_back({id, id.starts_with("host-") ? "" : part});
  }
  if (!entries.empty()) found.bundles.push_back(code::writeBundle(entries));
}

void addArchive(RelocatableCode& found, llvm::MemoryBufferRef bytes) {
  const auto archive = valueOf(llvm::object::Archive::create(bytes));
  llvm::Error status = llvm::Error::success();
  for (const auto& member : archive->children(status))
    addObject(found, valueOf(member.getBuffer()));
  check(std::move(status));
}

}  // namespace

RelocatableCode relocatableCodeIn(const std::filesystem::path& file) try {
  RelocatableCode found;
  std::error_code missing;
  if (!is_regular_file(file, missing)) return found;
  const auto buffer = llvm::MemoryBuffer::getFile(file.string(), /*IsText=*/false,
                                                  /*RequiresNullTerminator=*/false);
  if (!buffer) return found;
  const llvm::StringRef bytes = (*buffer)->getBuffer();
  if (bytes.starts_with(llvm::object::ArchiveMagic) ||
      bytes.starts_with(llvm::object::ThinArchiveMagic))
    addArchive(found, **buffer);
  else
    addObject(found, bytes);
  return found;
} catch (const Error& error) {
  throw Error(error.failure(), concat(file, ": ", error.what()));
}

void writeArchive(const std::filesystem::path& archive, const std::vector<std::string>& objects) {
  std::vector<llvm::NewArchiveMember> members;
  for (const std::string& object : objects)
    members.push_back(valueOf(llvm::NewArchiveMember::getFile(object, /*Deterministic=*/true)));
  check(llvm::writeArchive(archive.string(), members, llvm::SymtabWritingMode::NormalSymtab,
                           llvm::object::Archive::K_GNU, /*Deterministic=*/true, /*Thin=*/false));
}

}  // namespace chip::tools
