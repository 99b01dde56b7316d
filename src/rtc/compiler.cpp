#include "rtc/compiler.h"

#include <algorithm>
#include <array>
#include <iomanip>
#include <set>

#include "code/bundle.h"
#include "rtc/name_marker.h"
#include "rtc/output_cache.h"
#include "support/environment.h"
#include "support/files.h"
#include "support/log.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/split.h"

namespace chip::rtc {
namespace {

namespace fs = std::filesystem;

// Where Clang is told that the in-memory headers are.
constexpr const char* kHeaderFolder = "/hiprtc";

// Also a JSON string, for a text without control characters.
std::string stringLiteral(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return concat(std::quoted(text));
}

// Runs a step of the toolchain, and gives what it wrote to `product`; nothing if it failed.
std::string runStep(const Strings& command, const fs::path& product, std::string& log) {
  if (!fs::exists(command[0])) {
    const std::string reason =
        concat("hiprtc needs CHIP's compiler, and ", command[0],
               " is missing: use a whole installation, not the small runtime");
    chip::log(LogLevel::Error, reason);  // a library such as hipFFT shows no log
    log += concat("error: ", reason, '\n');
    return {};
  }
  const ProcessResult result = runProcess(command);
  log += result.output;
  if (result.status == 0 && fs::exists(product)) return readFile(product);
  if (result.output.empty())
    log += concat("error: ", command[0], " made no code (status ", result.status, ")\n");
  return {};
}

std::string fullText(const Source& source) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  const size_t skipped = source.text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  std::string text = concat("#line 1 ", stringLiteral(source.name), '\n', &source.text[skipped]);
  if (source.nameExpressions.empty()) return text;
  // An expression may name a kernel or a variable, or give its address.
  text += R"(

#pragma clang diagnostic ignored "-Weverything"
template <class T> constexpr T* __chip_address(T& named) { return &named; }
template <class T> constexpr T* __chip_address(T*&& given) { return given; }
template <class R, class... A>
constexpr auto __chip_address(R (&named)(A...)) -> R (*)(A...) { return &named; }
#line 1 "name expressions"
)";
  for (size_t i = 0; i < source.nameExpressions.size(); ++i) {
    // In two steps, as only host code may choose among overloaded kernels.
    text += concat("constexpr auto __chip_address_", i, " = __chip_address(",
                   source.nameExpressions[i], "); __attribute__((device, used)) auto ", kNameMarker,
                   i, " = __chip_address_", i, ";\n");
  }
  return text;
}

std::string virtualPath(const std::string& header) {
  return (fs::path(kHeaderFolder) / header).lexically_normal();
}

// A name may hold folders, or be absolute, so Clang gets a map from each to its file.
Strings writeHeaders(const Source& source, const ScratchFolder& scratch) {
  if (source.headers.empty()) return {};
  std::string files;
  size_t count = 0;
  for (const auto& [name, text] : source.headers) {
    const fs::path file = scratch / concat(".header", count);
    writeFile(file, text);
    files +=
        concat(count++ ? "," : "", R"({"type":"file","name":)", stringLiteral(virtualPath(name)),
               R"(,"external-contents":)", stringLiteral(file), '}');
  }
  writeFile(scratch / ".headers",
            concat(R"({"version":0,"use-external-names":false,"roots":[)", files, "]}"));
  return {"-ivfsoverlay", scratch / ".headers", "-iquote", kHeaderFolder, "-I", kHeaderFolder};
}

// The files on disk, from Clang's list of the headers that it read.
Strings filesRead(const Source& source, const fs::path& list) {
  std::set<std::string> inMemory, files;
  for (const auto& [name, text] : source.headers) inMemory.insert(virtualPath(name));
  for (const std::string& line : split(readFile(list), '\n')) {
    std::string file;
    std::istringstream('"' + line + '"') >> std::quoted(file);
    if (!inMemory.contains(fs::path(file).lexically_normal())) files.insert(file);
  }
  return {files.begin(), files.end()};
}

// Takes the name expressions' variables out of the bitcode, and reads the names.
void lowerNames(Output& output, size_t count, const ScratchFolder& scratch) {
  output.code = runStep({helperProgram("chip-rtc-names"), scratch / ".bitcode", concat(count),
                         scratch / ".named", scratch / ".names"},
                        scratch / ".named", output.log);
  if (!output.code.empty()) output.loweredNames = split(readFile(scratch / ".names"), '\n');
}

std::string linkCodeObject(const Strings& inputs, std::string& log) {
  const ScratchFolder scratch;
  Strings command{helperProgram("bin/clang++"), "--cuda-device-only", "-o", scratch / "code"};
  for (const std::string& input : inputs) {
    const bool isArchive = input.starts_with("!<arch>");
    const bool isWrapped = isArchive || input.starts_with("\177ELF") || code::isBundle(input);
    command.push_back(scratch / concat("input", command.size(), isArchive ? ".a" : ".o"));
    writeFile(command.back(),
              isWrapped ? input : code::writeBundle({{"hip-spirv64----generic", input}}));
  }
  return runStep(command, scratch / "code", log);
}

constexpr std::array kIncludeVariables{"CPATH", "CPLUS_INCLUDE_PATH"};

// The program's own search path. An option's value may also be the next argument, so every
// argument is taken for a folder; one that is none adds nothing.
Strings includeFoldersOf(const Strings& options) {
  Strings folders{"."};
  for (std::string_view option : options) {
    for (const std::string_view flag :
         {"-I", "-isystem", "-iquote", "-idirafter", "--include-directory="})
      if (option.starts_with(flag)) option.remove_prefix(flag.size());
    folders.emplace_back(option);
  }
  for (const char* name : kIncludeVariables)
    std::ranges::copy(split(environmentVariable(name), ':'), std::back_inserter(folders));
  return folders;
}

Strings keyOf(const Source& source, const Strings& options) {
  Strings key{"compile", fullText(source), concat(options.size())};
  key.insert(key.end(), options.begin(), options.end());
  for (const auto& [name, text] : source.headers) key.insert(key.end(), {name, text});
  for (const char* name : kIncludeVariables) key.push_back(environmentVariable(name));
  return key;
}

}  // namespace

bool isRelocatable(const Strings& options) {
  const auto last = std::find_if(options.rbegin(), options.rend(), [](const std::string& option) {
    return option == "-fgpu-rdc" || option == "-fno-gpu-rdc";
  });
  return last != options.rend() && *last == "-fgpu-rdc";
}

Output compile(const Source& source, const Strings& options) {
  const CacheEntry entry(keyOf(source, options), includeFoldersOf(options));
  if (std::optional<Output> cached = entry.load()) return *cached;
  log(LogLevel::Info, "hiprtc compiles ", source.name);

  // The scratch files' names start with a dot, to stay out of the way of #include "...".
  const ScratchFolder scratch;
  writeFile(scratch / ".source", fullText(source));
  Strings command{helperProgram("bin/clang++"), "-O3", "-D__HIPCC_RTC__", "-include",
                  installRoot() / "include/hip/hiprtc_runtime.h"};
  std::ranges::copy(writeHeaders(source, scratch), std::back_inserter(command));
  command.insert(command.end(),
                 {"-iquote", ".", "-Xclang", "-sys-header-deps", "-Xclang", "-header-include-file",
                  "-Xclang", scratch / ".read", "--cuda-device-only", "-emit-llvm", "-c", "-x",
                  "hip", scratch / ".source", "-o", scratch / ".bitcode"});
  // CHIP_DUMP_IR names its files after this.
  command.insert(command.end(), {"-Xclang", "-main-file-name", "-Xclang", source.name});
  command.insert(command.end(), options.begin(), options.end());

  Output output;
  output.code = runStep(command, scratch / ".bitcode", output.log);
  if (!output.code.empty() && !source.nameExpressions.empty())
    lowerNames(output, source.nameExpressions.size(), scratch);
  if (!output.code.empty() && !isRelocatable(options))
    output.code = linkCodeObject({output.code}, output.log);
  if (!output.code.empty()) entry.store(output, filesRead(source, scratch / ".read"));
  return output;
}

Output link(const Strings& inputs) {
  const CacheEntry entry(inputs);
  if (std::optional<Output> cached = entry.load()) return *cached;
  Output output;
  output.code = linkCodeObject(inputs, output.log);
  entry.store(output, {});
  return output;
}

}  // namespace chip::rtc
