#include "rtc/output_cache.h"

#include <deque>

#include "code/bundle.h"
#include "code/hash.h"
#include "support/error.h"
#include "support/files.h"
#include "support/log.h"
#include "support/paths.h"

namespace chip::rtc {
namespace {

namespace fs = std::filesystem;

// An entry is a bundle: the log, the code, each lowered name, then each file's path and hash.
constexpr std::string_view kLog = "log", kCode = "code", kName = "name", kFile = "file ";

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

}  // namespace

CacheEntry::CacheEntry(const Strings& keyParts) : key_("hiprtc " + toolchainIdentity()) {
  for (const std::string& part : keyParts) key_ += concat(' ', part.size(), ':', part);
}

std::optional<Output> CacheEntry::load() const try {
  const std::optional<std::string> stored = cache_.load(key_);
  if (!stored) return std::nullopt;
  Output output;
  for (const auto& [id, bytes] : code::readBundle(*stored)) {
    if (id == kLog) output.log = bytes;
    if (id == kCode) output.code = bytes;
    if (id == kName) output.loweredNames.emplace_back(bytes);
    if (id.starts_with(kFile) && code::hashOf(readFile(id.substr(kFile.size()))) != bytes)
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
  cache_.store(key_, code::writeBundle(entries));
} catch (const std::exception& error) {
  log(LogLevel::Info, "cannot cache a hiprtc program: ", error.what());
}

}  // namespace chip::rtc
