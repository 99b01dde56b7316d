#include "tools/foreign_options.h"

#include <iomanip>
#include <optional>

namespace chip::tools {
namespace {

// nvcc's lists are separated by commas or spaces, and their items may be quoted.
Arguments listItems(std::string list) {
  std::ranges::replace(list, ',', ' ');
  std::istringstream words(list);
  Arguments items;
  for (std::string word; words >> std::quoted(word);) items.push_back(word);
  return items;
}

Arguments eachAfter(const std::string& option, const std::string& list) {
  Arguments arguments;
  for (const std::string& item : listItems(list)) append(arguments, {option, item});
  return arguments;
}

// Clang would warn that these are unused in a link, in a file with no kernels, or for SPIR-V.
Arguments ifNeeded(const Arguments& options) {
  Arguments arguments{"--start-no-unused-arguments"};
  append(arguments, options);
  arguments.emplace_back("--end-no-unused-arguments");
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
      // AMD's
      "-munsafe-fp-atomics", "-mno-unsafe-fp-atomics", "-mcumode", "-mno-cumode", "-mtgsplit",
      "-mno-tgsplit", "-mxnack", "-mno-xnack", "-msram-ecc", "-mno-sram-ecc", "-mamdgpu-ieee",
      "-mno-amdgpu-ieee", "-mno-wavefrontsize64", "--hipcc-func-supp", "--hipcc-no-func-supp",
      "-use-sharedlib", "-hip-pch", "--offload=spirv64", "--offload-new-driver",
      // nvcc's
      "-G", "--device-debug", "-lineinfo", "--generate-line-info", "-link", "--link", "-restrict",
      "--restrict", "-expt-relaxed-constexpr", "--expt-relaxed-constexpr", "-extended-lambda",
      "--extended-lambda", "-expt-extended-lambda", "--expt-extended-lambda", "-res-usage",
      "--resource-usage", "-Wno-deprecated-gpu-targets", "--Wno-deprecated-gpu-targets",
      "-forward-unknown-to-host-compiler", "--forward-unknown-to-host-compiler",
      "-forward-unknown-to-host-linker", "--forward-unknown-to-host-linker",
      "-allow-unsupported-compiler", "--allow-unsupported-compiler", "-extra-device-vectorization",
      "--extra-device-vectorization", "-src-in-ptx", "--source-in-ptx", "-dlto", "-err-no",
      "--display-error-number", "-device-int128", "--device-int128"}) ||
    startsWithOneOf(flag, {
      "-mcode-object-version=", "-parallel-jobs=", "-mprintf-kind=", "-mllvm=-amdgpu-",
      "--rocm-path=", "--hip-path=", "--hip-version=", "--rocm-device-lib-path=",
      "--hip-device-lib-path=", "--offload-jobs="});
  // clang-format on
}

bool isIgnoredWithValue(std::string_view name) {
  // clang-format off
  return isOneOf(name, {
      "-Xoffload-linker", "-code", "--gpu-code", "-ccbin", "--compiler-bindir", "-Xptxas",
      "--ptxas-options", "-Xnvlink", "--nvlink-options", "-Xcudafe", "-Xfatbin", "-maxrregcount",
      "--maxrregcount", "-cudart", "--cudart", "-ftz", "--ftz", "-prec-div", "--prec-div",
      "-prec-sqrt", "--prec-sqrt", "-diag-suppress", "--diag-suppress", "--threads", "-dopt",
      "--dopt", "--machine", "--Werror"});
  // clang-format on
}

std::optional<Arguments> translateFlag(const std::string& flag) {
  if (isIgnoredFlag(flag)) return Arguments{};
  if (flag == "-mwavefrontsize64") {
    throw Error(Failure::InvalidArgument,
                "-mwavefrontsize64 cannot be honoured: a warp has 32 threads. Leave the option "
                "out, and use warpSize in place of 64");
  }
  if (startsWithOneOf(flag, {"-fgpu-", "-fno-gpu-", "-fhip-", "-fno-hip-", "-fcuda-", "-fno-cuda-",
                             "--gpu-max-threads-per-block=", "-nohipwrapperinc", "-nogpu"}))
    return ifNeeded({flag});
  if (isOneOf(flag, {"--genco", "-cubin", "--cubin", "-fatbin", "--fatbin", "-ptx", "--ptx"}))
    return Arguments{"--cuda-device-only"};
  if (isOneOf(flag, {"-use_fast_math", "--use_fast_math"})) {
    // Unlike -ffast-math, it keeps infinities, NaNs and the order of operations.
    return ifNeeded({"-Xarch_device", "-fapprox-func", "-Xarch_device", "-freciprocal-math"});
  }
  if (isOneOf(flag, {"-dc", "--device-c"})) return Arguments{"-fgpu-rdc", "-c"};
  if (isOneOf(flag, {"-dw", "--device-w"})) return Arguments{"-fno-gpu-rdc", "-c"};
  if (isOneOf(flag, {"-lib", "--lib"})) return Arguments{"--emit-static-lib"};
  if (isOneOf(flag, {"-keep", "--keep"})) return Arguments{"-save-temps"};
  if (flag == "--device-link") return Arguments{"-dlink"};
  if (flag == "--compile") return Arguments{"-c"};
  if (flag == "--disable-warnings") return Arguments{"-w"};
  if (flag == "--generate-dependencies-with-compile") return Arguments{"-MD"};
  return std::nullopt;
}

// An option that is followed by its value, or joined to it by "=".
template <class ReadValue>
std::optional<Arguments> translateWithValue(std::string_view name, ReadValue value) {
  const auto choice = [&](const Arguments& ifTrue, const Arguments& ifFalse) {
    const std::string text = lowercase(value());
    if (!isOneOf(text, {"true", "false"}))
      throw Error(Failure::InvalidArgument, concat(name, " takes true or false, not ", text));
    return text == "true" ? ifTrue : ifFalse;
  };
  if (isIgnoredWithValue(name)) return value(), Arguments{};
  if (isOneOf(name, {"-arch", "--gpu-architecture", "-gencode", "--generate-code"}))
    return cudaArchitecture(value());
  if (isOneOf(name, {"-Xcompiler", "--compiler-options"})) return listItems(value());
  if (name == "--linker-options") return eachAfter("-Xlinker", value());
  if (isOneOf(name, {"-rdc", "--relocatable-device-code"}))
    return choice({"-fgpu-rdc"}, {"-fno-gpu-rdc"});
  if (isOneOf(name, {"-fmad", "--fmad"}))
    return choice({}, ifNeeded({"-Xarch_device", "-ffp-contract=off"}));
  if (isOneOf(name, {"-default-stream", "--default-stream"}))
    return value() == "per-thread" ? ifNeeded({"-fgpu-default-stream=per-thread"}) : Arguments{};
  if (isOneOf(name, {"-std", "--std"})) return Arguments{"-std=" + value()};
  if (isOneOf(name, {"--amdgpu-target", "--cuda-gpu-arch", "--offload-arch"}))
    return Arguments{"--offload-arch=" + value()};
  if (name == "--include-path") return Arguments{"-I", value()};
  if (name == "--system-include") return Arguments{"-isystem", value()};
  if (name == "--pre-include") return Arguments{"-include", value()};
  if (name == "--output-file") return Arguments{"-o", value()};
  if (name == "--library-path") return Arguments{"-L", value()};
  if (name == "--library") return eachAfter("-l", value());
  return std::nullopt;
}

// Spellings that mean something else to Clang.
template <class ReadValue>
std::optional<Arguments> translateForCucc(const std::string& argument, std::string_view name,
                                          std::string_view following, ReadValue value) {
  if (name == "-Xlinker") return eachAfter("-Xlinker", value());
  if (name == "-isystem") return Arguments{"-isystem", value()};
  if (name == "-t") return value(), Arguments{};
  if (isOneOf(argument, {"-lcuda", "-lcudart", "-lcudart_static", "-lcudadevrt", "-lnvrtc"}))
    return Arguments{};
  const std::string_view kind = argument == name ? following : &argument[name.size() + 1];
  if (name == "-Werror" &&
      startsWithOneOf(kind, {"all-warnings", "cross-execution-space-call", "default-stream-launch",
                             "ext-lambda-captures-this", "missing-launch-bounds"}))
    return value().starts_with("all-warnings") ? Arguments{"-Werror"} : Arguments{};
  return std::nullopt;
}

}  // namespace

Arguments withoutForeignOptions(const Arguments& given, Dialect dialect) {
  Arguments result;
  ArgumentReader reader(given);
  while (const std::string* next = reader.next()) {
    const std::string& argument = *next;
    const std::string name = argument.substr(0, argument.find('='));
    const auto value = [&] {
      return name == argument ? reader.valueOf(name) : argument.substr(name.size() + 1);
    };
    std::optional<Arguments> translation = translateFlag(argument);
    if (!translation) translation = translateWithValue(name, value);
    if (!translation && dialect == Dialect::Cucc)
      translation = translateForCucc(argument, name, reader.peek(), value);

    if (translation)
      append(result, *translation);
    else if (argument == "-mllvm" && startsWithOneOf(reader.peek(), {"-amdgpu-", "--amdgpu-"}))
      reader.next();
    else if (argument == "-Xarch_device" && isIgnoredFlag(reader.peek()))
      reader.next();
    else if (takesNextArgument(argument))
      append(result, {argument, reader.valueOf(argument)});
    else
      result.push_back(argument);
  }
  return result;
}

}  // namespace chip::tools
