#include "tools/request.h"

#include "support/split.h"
#include "tools/clang_options.h"
#include "tools/foreign_options.h"
#include "tools/nvcc_options.h"

namespace chip::tools {
namespace {

namespace fs = std::filesystem;

constexpr int kOldestNvidiaArchitecture = 60;

bool isCxxSource(const fs::path& file) {
  return isOneOf(file.extension().string(), {".cpp", ".cc", ".cxx", ".C", ".c++"});
}

bool isLinkerInput(const fs::path& file) {
  return isOneOf(file.extension().string(), {".o", ".obj", ".a", ".so"}) ||
         file.filename().string().find(".so.") != std::string::npos;
}

// Instrumenting and hardening, which need the host's libraries and instructions.
bool isForHostAlone(std::string_view option) {
  return startsWithOneOf(
      option, {"-fsanitize", "-fno-sanitize", "-fprofile-", "-fcoverage-", "-finstrument-functions",
               "-fcf-protection", "-fstack-protector", "-fzero-call-used-regs"});
}

}  // namespace

Request::Request(const Arguments& given, Dialect dialect) : dialect(dialect) {
  const Arguments translated = withoutForeignOptions(given, dialect);
  ArgumentReader reader(translated);
  while (const std::string* next = reader.next()) {
    const std::string& argument = *next;
    if (argument.starts_with("-x"))
      language_ = argument == "-x" ? reader.valueOf(argument) : argument.substr(2);
    else if (argument == "-L" || argument == "-l")
      addOption(argument + reader.valueOf(argument));
    else if (takesNextArgument(argument))
      addOption(argument, reader.valueOf(argument));
    else if (argument.starts_with('-') && argument != "-")
      addOption(argument);
    else
      addInput(argument);
  }
  chooseAmdTarget();
  // Makefiles give their C files the same options as the rest.
  if (hasOnlyCSources_) {
    std::erase_if(arguments, [](const std::string& option) {
      return startsWithOneOf(option, {"-std=c++", "-std=gnu++"});
    });
  }
}

std::string Request::languageOf(const fs::path& file) const {
  if (isLinkerInput(file)) return "none";
  if (isOneOf(language_, {"cu", "cuda"})) return "hip";
  if (language_ != "none") return language_;
  if (isOneOf(file.extension().string(), {".hip", ".cu"})) return "hip";
  if (isCxxSource(file)) return dialect == Dialect::Hipcc ? "hip" : "c++";
  if (file.extension() == ".c") return dialect == Dialect::ClangCxx ? "c++" : "c";
  return "none";
}

void Request::addArchitectures(std::string list) {
  // Build files pass on CMake's lists, and the lines that an enumerator has printed.
  std::ranges::replace_if(list, [](unsigned char c) { return c == ';' || std::isspace(c); }, ',');
  for (const std::string& name : split(lowercase(list), ',')) {
    // The last is what ROCm's enumerator prints for a CPU.
    if (isOneOf(name, {"", "generic", "spirv64", "amdgcnspirv", "gfx000"})) continue;
    if (const auto amd =
            name == "native" ? code::detectedAmdTarget() : code::parseAmdTarget(name)) {
      amdTargets_.push_back(*amd);
      continue;
    }
    const int number = name.starts_with("sm_") ? std::atoi(&name[3]) : 0;
    if (number < kOldestNvidiaArchitecture) {
      throw Error(
          Failure::InvalidArgument,
          concat("--offload-arch=", name, " is not known: name an AMD chip such as gfx1030, ",
                 "or an NVIDIA architecture from sm_", kOldestNvidiaArchitecture,
                 " on, or leave the option out"));
    }
    ptxArchitectures.insert(number);
  }
}

void Request::chooseAmdTarget() {
  // CUDA sources count on NVIDIA's warps and macros.
  if (dialect == Dialect::Cucc) return;
  amdTarget = code::preferredAmdTarget(amdTargets_);
  // As ROCm's hipcc does, take the detected chip for a build that is for AMD but names none.
  if (!amdTarget &&
      (asksForWave64_ || (dialect == Dialect::Hipcc && code::environmentAsksForAmd())))
    amdTarget = code::detectedAmdTarget();
  if (!amdTarget) return;
  for (const auto& [processor, option] : optionsForChips_) {
    if (processor != amdTarget->processor) continue;
    if (option.ends_with("wavefrontsize64"))
      addOption(option);
    else
      append(arguments, ifNeeded({"-Xarch_device", option}));
  }
  if (asksForWave64_) amdTarget->waveSize = 64;
}

void Request::addOption(const std::string& option) {
  const std::string value = option.substr(option.find('=') + 1);
  if (option.starts_with("--offload-arch=")) return addArchitectures(value);
  if (option.starts_with(kCudaArchitectureOption)) {
    cudaArchitecture = std::max<unsigned>(cudaArchitecture, std::stoi(value));
  } else if (option.starts_with("--no-offload-arch=")) {
    std::erase_if(amdTargets_,
                  [&](const auto& named) { return value == "all" || named.id == value; });
  } else if (option == "-mwavefrontsize64" || option == "-mno-wavefrontsize64") {
    asksForWave64_ = option == "-mwavefrontsize64";
  } else if (option == "-dlink") {
    linksDeviceCodeApart = linksPartially = true;
  } else if (option == "--hip-link") {
    asksForRuntime = true;
  } else if (option.starts_with("-flto")) {
    // It would need a linker plugin, which the toolchain lacks.
  } else if (option == "-no-hip-rt") {
    declinesRuntime = true;
  } else if (option == "-fgpu-rdc" || option == "-fno-gpu-rdc") {
    isRelocatable = option == "-fgpu-rdc";
  } else {
    libraries.see(option);
    hasOptimisationLevel |= option.starts_with("-O");
    isDeviceOnly |= isOneOf(option, {"--cuda-device-only", "--offload-device-only"});
    stopsBeforeLinking |= isOneOf(option, {"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"});
    linksPartially |= isOneOf(option, {"-r", "--emit-static-lib"});
    if (isForHostAlone(option)) arguments.emplace_back("-Xarch_host");
    arguments.push_back(option);
  }
}

void Request::addOption(const std::string& option, const std::string& value) {
  if (option.starts_with("-Xarch_gfx")) {
    optionsForChips_.emplace_back(option.substr(option.find('_') + 1), value);
    return;
  }
  if (option == "-Xlinker") libraries.see(value);
  append(arguments, {option, value});
}

void Request::addInput(const std::string& file) {
  const std::string language = languageOf(file);
  hasInputs = true;
  hasSources |= language != "none";
  hasHipSources |= language == "hip";
  hasOnlyCSources_ &= language == "c" || isLinkerInput(file);
  if (language == "none" && !file.ends_with(".a")) objects.push_back(file);
  libraries.see(file);
  append(arguments, {"-x", language, file});
}

}  // namespace chip::tools
