#include "rtc/output_cache.h"

#include <deque>
#include <set>

#include "code/bundle.h"
#include "code/hash.h"
#include "support/error.h"
#include "support/files.h"
#include "support/log.h"
#include "support/paths.h"

namespace chip::rtc {
namespace {

namespace fs = std::filesystem;

// An entry is a bundle: the log, the code, each lowered name, each file's path and hash, and the
// hash of the files that an #include could have found.
constexpr std::string_view kLog = "log", kCode = "code", kName = "name", kFile = "file ",
                           kCandidates = "candidates";

std::string toolchainIdentity() {
  std::string identity;
  for (const fs::path& file :
       {installRoot() / "bin/hipcc", installRoot() / "lib/libLLVMHipSpvPasses.so",
        dataFile("device_library.bc"), dataFile("frontend.so"), helperProgram("clang++"),
        helperProgram("llvm-spirv")}) {
    std::error_code missing;
    identity += concat(file, fs::file_size(file, missing), '@',
                       fs::last_write_time(file, missing).time_since_epoch().count());
  }
  return identity;
}

// Lists what lies under the folders by way of names that also occur in the paths of the files that
// were read. A new header that would hide one of those changes the list.
std::string candidatesFor(const Strings& filesRead, const Strings& includeFolders) {
  constexpr int kDeepest = 8;  // links may form a cycle
  std::set<fs::path> names, candidates;
  for (const fs::path file : filesRead) names.insert(file.begin(), file.end());
  for (const std::string& folder : includeFolders) {
    using enum fs::directory_options;
    std::error_code unreadable;
    for (fs::recursive_directory_iterator
             entry(folder, follow_directory_symlink | skip_permission_denied, unreadable),
         end;
         entry != end; entry.increment(unreadable)) {
      const bool matches = names.contains(entry->path().filename());
      if (matches) candidates.insert(entry->path());
      if (!matches || entry.depth() == kDeepest) entry.disable_recursion_pending();
    }
  }
  std::string list;
  for (const fs::path& candidate : candidates) list += concat(candidate);
  return code::hashOf(list);
}

}  // namespace

CacheEntry::CacheEntry(const Strings& keyParts, Strings includeFolders)
    : key_("hiprtc " + toolchainIdentity()), includeFolders_(std::move(includeFolders)) {
  for (const std::string& part : keyParts) key_ += concat(' ', part.size(), ':', part);
}

std::optional<Output> CacheEntry::load() const try {
  const std::optional<std::string> stored = cache_.load(key_);
  if (!stored) return std::nullopt;
  Output output;
  Strings filesRead;
  for (const auto& [id, bytes] : code::readBundle(*stored)) {
    if (id == kLog) output.log = bytes;
    if (id == kCode) output.code = bytes;
    if (id == kName) output.loweredNames.emplace_back(bytes);
    if (id.starts_with(kFile) &&
        code::hashOf(readFile(filesRead.emplace_back(id.substr(kFile.size())))) != bytes)
      return std::nullopt;
    if (id == kCandidates && candidatesFor(filesRead, includeFolders_) != bytes)
      return std::nullopt;
  }
  return output;
} catch (const Error&) {
  return std::nullopt;  // a file has gone
}

void CacheEntry::store(const Output& output, const Strings& filesRead) const try {
  if (output.code.empty()) return;
  std::vector<code::BundleEntry> entries{{kLog, output.log}, {kCode, output.code}};
  for (const std::string& name : output.loweredNames) entries.push_back({kName, name});
  std::deque<std::string> texts;
  for (const std::string& file : filesRead) {
    const std::string& id = texts.emplace_back(concat(kFile, file));
    entries.push_back({id, texts.emplace_back(code::hashOf(readFile(file)))});
    if (fs::last_write_time(file) >= start_) return;  // the compiler may have read an older one
  }
  entries.push_back({kCandidates, texts.emplace_back(candidatesFor(filesRead, includeFolders_))});
  cache_.store(key_, code::writeBundle(entries));
} catch (const std::exception& error) {
  log(LogLevel::Info, "cannot cache a hiprtc program: ", error.what());
}

}  // namespace chip::rtc
