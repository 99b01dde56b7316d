#include "tools/archive_device_code.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

#include "code/bundle.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace chip::tools {
namespace {

constexpr llvm::StringLiteral kSectionPrefix = "__CLANG_OFFLOAD_BUNDLE__";

template <class T>
T valueOf(llvm::Expected<T> result) {
  if (!result) throw Error(Failure::InvalidCode, llvm::toString(result.takeError()));
  return std::move(*result);
}

// Empty if the member has no relocatable device code.
std::string deviceBundle(llvm::StringRef member) {
  if (!member.starts_with(llvm::ELF::ElfMagic)) return {};
  const auto object = valueOf(llvm::object::ELF64LEFile::create(member));
  std::vector<code::BundleEntry> entries;
  for (const auto& section : valueOf(object.sections())) {
    llvm::StringRef id = valueOf(object.getSectionName(section));
    if (!id.consume_front(kSectionPrefix)) continue;
    const llvm::StringRef bytes = llvm::toStringRef(valueOf(object.getSectionContents(section)));
    entries.push_back({id, id.starts_with("host-") ? "" : bytes});
  }
  return entries.empty() ? "" : code::writeBundle(entries);
}

}  // namespace

std::vector<std::string> extractDeviceCode(const std::vector<std::filesystem::path>& archives,
                                           const std::filesystem::path& folder) {
  std::vector<std::string> bundles;
  for (const std::filesystem::path& path : archives) try {
      const std::string bytes = readFile(path);
      const auto archive = valueOf(llvm::object::Archive::create({bytes, path.c_str()}));
      llvm::Error status = llvm::Error::success();
      for (const auto& member : archive->children(status)) {
        const std::string bundle = deviceBundle(valueOf(member.getBuffer()));
        if (bundle.empty()) continue;
        bundles.push_back(folder / concat(bundles.size(), ".o"));
        writeFile(bundles.back(), bundle);
      }
      if (status) throw Error(Failure::InvalidCode, llvm::toString(std::move(status)));
    } catch (const Error& error) {
      throw Error(error.failure(), concat(path, ": ", error.what()));
    }
  return bundles;
}

}  // namespace chip::tools
