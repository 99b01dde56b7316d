#include "tools/foreign_options.h"

#include "tools/clang_options.h"
#include "tools/nvcc_options.h"

namespace chip::tools {
namespace {

bool isIgnoredAmdFlag(std::string_view flag) {
  // clang-format off
  return isOneOf(flag, {
      "-munsafe-fp-atomics", "-mno-unsafe-fp-atomics", "-mcumode", "-mno-cumode", "-mtgsplit",
      "-mno-tgsplit", "-mxnack", "-mno-xnack", "-msram-ecc", "-mno-sram-ecc", "-mamdgpu-ieee",
      "-mno-amdgpu-ieee", "--hipcc-func-supp", "--hipcc-no-func-supp",
      "-use-sharedlib", "-hip-pch", "--offload=spirv64", "--offload-new-driver"}) ||
    startsWithOneOf(flag, {
      "-mcode-object-version=", "-parallel-jobs=", "-mprintf-kind=", "-mllvm=-amdgpu-",
      "-mllvm=--amdgpu-", "--rocm-path=", "--hip-path=", "--hip-version=",
      "--rocm-device-lib-path=", "--hip-device-lib-path=", "--offload-jobs="});
  // clang-format on
}

bool isIgnoredAmdPair(std::string_view option, std::string_view value) {
  return option == "-Xoffload-linker" ||
         (option == "-mllvm" && startsWithOneOf(value, {"-amdgpu-", "--amdgpu-"})) ||
         (startsWithOneOf(option, {"-Xarch_device", "-Xarch_gfx"}) && isIgnoredAmdFlag(value));
}

bool isDenormalFlag(std::string_view flag) {
  return isOneOf(flag, {"-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero",
                        "-fcuda-flush-denormals-to-zero", "-fno-cuda-flush-denormals-to-zero"});
}

std::optional<Arguments> translateAmdOption(const std::string& argument, ArgumentReader& rest) {
  if (isIgnoredAmdFlag(argument)) return Arguments{};
  if (isIgnoredAmdPair(argument, rest.peek())) return rest.valueOf(argument), Arguments{};
  if (argument == "-Xarch_device" && rest.peek().ends_with("wavefrontsize64"))
    return Arguments{rest.valueOf(argument)};
  if (argument == "-Xarch_device" && isDenormalFlag(rest.peek())) return Arguments{};
  if (isDenormalFlag(argument)) return denormalOptions(!argument.starts_with("-fno-"));
  if (startsWithOneOf(argument,
                      {"-fgpu-", "-fno-gpu-", "-fhip-", "-fno-hip-", "-fcuda-", "-fno-cuda-",
                       "--gpu-max-threads-per-block=", "-nohipwrapperinc", "-nogpu"}) &&
      !takesNextArgument(argument))
    return ifNeeded({argument});
  if (argument == "--hipstdpar") {
    throw Error(Failure::InvalidArgument,
                "--hipstdpar is not supported: call Thrust's algorithms, or leave the option out "
                "to run the standard ones on the host");
  }
  if (argument == "--genco") return Arguments{"--cuda-device-only"};
  if (isOneOf(optionName(argument), {"--amdgpu-target", "--cuda-gpu-arch", "--offload-arch"}))
    return Arguments{"--offload-arch=" + rest.joinedOrNextValue(argument)};
  return std::nullopt;
}

}  // namespace

Arguments withoutForeignOptions(const Arguments& given, Dialect dialect) {
  Arguments result;
  ArgumentReader reader(given);
  while (const std::string* next = reader.next()) {
    const std::string& argument = *next;
    std::optional<Arguments> translation = translateAmdOption(argument, reader);
    if (!translation) translation = translateNvccOption(argument, reader, dialect);
    if (translation)
      append(result, *translation);
    else if (takesNextArgument(argument))
      append(result, {argument, reader.valueOf(argument)});
    else
      result.push_back(argument);
  }
  return result;
}

}  // namespace chip::tools
