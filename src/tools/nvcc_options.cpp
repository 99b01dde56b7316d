#include "tools/nvcc_options.h"

#include <utility>

#include "support/split.h"

namespace chip::tools {
namespace {

using Synonym = std::pair<std::string_view, std::string_view>;

constexpr Synonym kFlagSynonyms[] = {
    {"-cubin", "--cuda-device-only"},
    {"--cubin", "--cuda-device-only"},
    {"-fatbin", "--cuda-device-only"},
    {"--fatbin", "--cuda-device-only"},
    {"-ptx", "--cuda-device-only"},
    {"--ptx", "--cuda-device-only"},
    {"-lib", "--emit-static-lib"},
    {"--lib", "--emit-static-lib"},
    {"-keep", "-save-temps"},
    {"--keep", "-save-temps"},
    {"-noeh", "-fno-exceptions"},
    {"--no-exceptions", "-fno-exceptions"},
    {"--compile", "-c"},
    {"--device-link", "-dlink"},
    {"--disable-warnings", "-w"},
    {"--generate-dependencies", "-M"},
    {"--generate-nonsystem-dependencies", "-MM"},
    {"--generate-dependencies-with-compile", "-MD"},
    {"--generate-nonsystem-dependencies-with-compile", "-MMD"},
};

constexpr Synonym kSynonymsWithValues[] = {
    {"--output-file", "-o"},
    {"--dependency-output", "-MF"},
    {"--dependency-target-name", "-MT"},
    {"--x", "-x"},
};

// Their values are lists.
constexpr Synonym kListOptions[] = {
    {"--include-path", "-I"},      {"--system-include", "-isystem"},
    {"--pre-include", "-include"}, {"--library-path", "-L"},
    {"--library", "-l"},           {"--define-macro", "-D"},
    {"--undefine-macro", "-U"},
};

// A comma separates, unless it has a backslash or is within quotes or brackets, as in a macro.
Arguments commaSeparated(std::string_view list) {
  Arguments items(1);
  bool isQuoted = false;
  int depth = 0;
  for (const char c : list) {
    std::string& item = items.back();
    if (c == '"') isQuoted = !isQuoted;
    if (!isQuoted) depth += (c == '(') - (c == ')');
    if (c == ',' && item.ends_with('\\'))
      item.back() = c;
    else if (c == ',' && !isQuoted && depth == 0)
      items.emplace_back();
    else
      item += c;
  }
  std::erase(items, "");
  return items;
}

// The options for another tool are separated by spaces too.
Arguments optionsIn(const std::string& list) {
  Arguments options;
  for (const std::string& item : commaSeparated(list)) append(options, quotedWords(item));
  return options;
}

// Empty for one that is part of the runtime.
std::string libraryInPlaceOf(const std::string& name) {
  const std::string shared = name.substr(0, name.rfind("_static"));
  if (isOneOf(shared, {"cuda", "cudart", "cudadevrt", "nvrtc"})) return "";
  return isOneOf(shared, {"cublas", "cufft", "curand"}) ? "hip" + shared.substr(2) : name;
}

Arguments eachAfter(std::string_view option, const Arguments& items) {
  Arguments arguments;
  for (const std::string& item : items) {
    const std::string value = option == "-l" ? libraryInPlaceOf(item) : item;
    if (!value.empty()) append(arguments, {std::string(option), value});
  }
  return arguments;
}

// From "sm_80", "compute_80" or "arch=compute_80,code=sm_80". Anything else names no number.
Arguments cudaArchitecture(const std::string& value) {
  const size_t mark = value.find('_');
  const int number = mark == std::string::npos ? 0 : std::atoi(&value[mark + 1]);
  return number > 0 ? Arguments{concat(kCudaArchitectureOption, number * 10)} : Arguments{};
}

bool isIgnoredFlag(std::string_view flag) {
  // clang-format off
  return isOneOf(flag, {
      "-G", "--device-debug", "-lineinfo", "--generate-line-info", "-link", "--link", "-restrict",
      "--restrict", "-expt-relaxed-constexpr", "--expt-relaxed-constexpr", "-extended-lambda",
      "--extended-lambda", "-expt-extended-lambda", "--expt-extended-lambda", "-res-usage",
      "--resource-usage", "-Wno-deprecated-gpu-targets", "--Wno-deprecated-gpu-targets",
      "-forward-unknown-to-host-compiler", "--forward-unknown-to-host-compiler",
      "-forward-unknown-to-host-linker", "--forward-unknown-to-host-linker",
      "-allow-unsupported-compiler", "--allow-unsupported-compiler", "-extra-device-vectorization",
      "--extra-device-vectorization", "-src-in-ptx", "--source-in-ptx", "-dlto", "-err-no",
      "--display-error-number", "-device-int128", "--device-int128"});
  // clang-format on
}

bool isIgnoredWithValue(std::string_view name) {
  // clang-format off
  return isOneOf(name, {
      "-code", "--gpu-code", "-ccbin", "--compiler-bindir", "-Xptxas", "--ptxas-options",
      "-Xnvlink", "--nvlink-options", "-Xcudafe", "-Xfatbin", "-maxrregcount", "--maxrregcount",
      "-cudart", "--cudart", "-prec-div", "--prec-div", "-prec-sqrt",
      "--prec-sqrt", "-diag-suppress", "--diag-suppress", "--threads", "-dopt", "--dopt",
      "--machine", "--Werror", "-keep-dir", "--keep-dir", "-split-compile", "--split-compile"});
  // clang-format on
}

std::optional<Arguments> translateFlag(std::string_view flag) {
  if (isIgnoredFlag(flag)) return Arguments{};
  for (const auto& [synonym, meaning] : kFlagSynonyms)
    if (flag == synonym) return Arguments{std::string(meaning)};
  if (isOneOf(flag, {"-use_fast_math", "--use_fast_math"})) {
    // Unlike -ffast-math, it keeps infinities, NaNs and the order of operations.
    return ifNeeded({"-Xarch_device", "-fapprox-func", "-Xarch_device", "-freciprocal-math"});
  }
  if (isOneOf(flag, {"-dc", "--device-c"})) return Arguments{"-fgpu-rdc", "-c"};
  if (isOneOf(flag, {"-dw", "--device-w"})) return Arguments{"-fno-gpu-rdc", "-c"};
  return std::nullopt;
}

std::optional<Arguments> translateWithValue(const std::string& argument, ArgumentReader& rest) {
  const std::string_view name = optionName(argument);
  const auto value = [&] { return rest.joinedOrNextValue(argument); };
  const auto choice = [&](const Arguments& ifTrue, const Arguments& ifFalse) {
    const std::string text = lowercase(value());
    if (!isOneOf(text, {"true", "false"}))
      throw Error(Failure::InvalidArgument, concat(name, " takes true or false, not ", text));
    return text == "true" ? ifTrue : ifFalse;
  };
  if (isIgnoredWithValue(name)) return value(), Arguments{};
  for (const auto& [synonym, meaning] : kSynonymsWithValues)
    if (name == synonym) return Arguments{std::string(meaning), value()};
  for (const auto& [synonym, meaning] : kListOptions)
    if (name == synonym) return eachAfter(meaning, commaSeparated(value()));
  if (isOneOf(name, {"-arch", "--gpu-architecture", "-gencode", "--generate-code"}))
    return cudaArchitecture(value());
  if (isOneOf(name, {"-Xcompiler", "--compiler-options"})) return optionsIn(value());
  if (name == "--linker-options") return eachAfter("-Xlinker", optionsIn(value()));
  if (isOneOf(name, {"-rdc", "--relocatable-device-code"}))
    return choice({"-fgpu-rdc"}, {"-fno-gpu-rdc"});
  if (isOneOf(name, {"-ftz", "--ftz"}))
    return choice(denormalOptions(true), denormalOptions(false));
  if (isOneOf(name, {"-fmad", "--fmad"}))
    return choice({}, ifNeeded({"-Xarch_device", "-ffp-contract=off"}));
  if (isOneOf(name, {"-default-stream", "--default-stream"}))
    return value() == "per-thread" ? ifNeeded({"-fgpu-default-stream=per-thread"}) : Arguments{};
  if (isOneOf(name, {"-std", "--std"})) return Arguments{"-std=" + value()};
  return std::nullopt;
}

std::optional<Arguments> translateForCucc(const std::string& argument, ArgumentReader& rest) {
  const std::string_view name = optionName(argument);
  const auto value = [&] { return rest.joinedOrNextValue(argument); };
  const std::string_view firstValue = argument == name ? rest.peek() : &argument[name.size() + 1];
  const auto isNumber = [](std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
  };
  if (name == "-V") return Arguments{"--version"};
  if (name == "-Xlinker") return eachAfter(name, optionsIn(value()));
  if (isOneOf(name, {"-o", "-x"})) return Arguments{std::string(name), value()};
  if (isOneOf(name, {"-O", "--optimize"}) && isNumber(firstValue)) return Arguments{"-O" + value()};
  if (isOneOf(name, {"-t", "-m"})) return value(), Arguments{};
  if (name.starts_with("-t") && isNumber(name.substr(2))) return Arguments{};
  if (isOneOf(name, {"-odir", "--output-directory", "-run", "--run"})) {
    throw Error(Failure::InvalidArgument,
                concat(name, " is not supported: name the output with -o, and use it from there"));
  }
  for (const auto& [synonym, option] : kListOptions) {
    if (name == option) return eachAfter(option, commaSeparated(value()));
    if (option.size() == 2 && name.starts_with(option))
      return eachAfter(option, commaSeparated(&argument[option.size()]));
  }
  if (name == "-Werror" &&
      startsWithOneOf(firstValue, {"all-warnings", "cross-execution-space-call",
                                   "default-stream-launch", "deprecated-declarations",
                                   "ext-lambda-captures-this", "missing-launch-bounds", "reorder"}))
    return value().starts_with("all-warnings") ? Arguments{"-Werror"} : Arguments{};
  return std::nullopt;
}

}  // namespace

std::optional<Arguments> translateNvccOption(const std::string& argument, ArgumentReader& rest,
                                             Dialect dialect) {
  std::optional<Arguments> translation = translateFlag(argument);
  if (!translation) translation = translateWithValue(argument, rest);
  if (!translation && dialect == Dialect::Cucc) translation = translateForCucc(argument, rest);
  return translation;
}

Arguments withOptionFilesRespelt(const Arguments& given) {
  Arguments result;
  ArgumentReader reader(given);
  while (const std::string* argument = reader.next()) {
    if (!isOneOf(optionName(*argument), {"-optf", "--options-file"})) {
      result.push_back(*argument);
      continue;
    }
    for (const std::string& file : commaSeparated(reader.joinedOrNextValue(*argument)))
      result.push_back('@' + file);
  }
  return result;
}

}  // namespace chip::tools
