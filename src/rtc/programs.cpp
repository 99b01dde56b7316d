// hiprtc's programs.
#include <algorithm>
#include <set>

#include "core/kernels/amd_identity.h"
#include "rtc/call.h"
#include "rtc/options.h"

using namespace chip;
using namespace chip::rtc;

namespace {

struct Program {
  using Handle = hiprtcProgram;
  static constexpr hiprtcResult kInvalid = HIPRTC_ERROR_INVALID_PROGRAM;

  std::mutex mutex;
  Source source;
  Output output;
  bool holdsBitcode = false;
  // Those of earlier compilations stay, as the caller may hold them.
  std::set<std::string> namesHandedOut;

  bool isCompiled() const { return !output.code.empty(); }
};

std::string logOf(hiprtcProgram handle) {
  const Locked<Program> program(handle);
  return program->output.log.empty() ? "" : program->output.log + '\0';
}

std::string codeOf(hiprtcProgram handle) {
  const Locked<Program> program(handle);
  return program->holdsBitcode ? "" : program->output.code;
}

std::string bitcodeOf(hiprtcProgram handle) {
  const Locked<Program> program(handle);
  expect(program->holdsBitcode && program->isCompiled(), HIPRTC_ERROR_INVALID_PROGRAM);
  return program->output.code;
}

using Getter = std::string (*)(hiprtcProgram);

void getSize(Getter get, hiprtcProgram program, size_t* size) {
  expect(size);
  *size = get(program).size();
}

void getBytes(Getter get, hiprtcProgram program, char* to) {
  expect(to);
  std::ranges::copy(get(program), to);
}

// Clang's driver, unlike its compiler, says these of an option, and gives no place.
bool blamesAnOption(std::string_view log) {
  return std::ranges::any_of(
      std::array{": error: unknown argument", ": error: unsupported option", " needs a value\n"},
      [&](std::string_view words) { return log.find(words) != std::string_view::npos; });
}

// "kernel" and "&kernel" are one expression.
std::string_view withoutAddress(std::string_view expression) {
  expression = trimmed(expression);
  return trimmed(expression.substr(expression.starts_with('&')));
}

}  // namespace

const char* hiprtcGetErrorString(hiprtcResult result) {
  switch (result) {
#define CHIP_NAME(code) \
  case code:            \
    return #code
    CHIP_NAME(HIPRTC_SUCCESS);
    CHIP_NAME(HIPRTC_ERROR_OUT_OF_MEMORY);
    CHIP_NAME(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
    CHIP_NAME(HIPRTC_ERROR_INVALID_INPUT);
    CHIP_NAME(HIPRTC_ERROR_INVALID_PROGRAM);
    CHIP_NAME(HIPRTC_ERROR_INVALID_OPTION);
    CHIP_NAME(HIPRTC_ERROR_COMPILATION);
    CHIP_NAME(HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE);
    CHIP_NAME(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    CHIP_NAME(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
    CHIP_NAME(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
    CHIP_NAME(HIPRTC_ERROR_INTERNAL_ERROR);
    CHIP_NAME(HIPRTC_ERROR_LINKING);
#undef CHIP_NAME
  }
  return "Invalid HIPRTC error code";
}

// AMD's reports 9.0 in every release, and programs compare with that.
hiprtcResult hiprtcVersion(int* major, int* minor) {
  return call([&] {
    expect(major && minor);
    *major = 9;
    *minor = 0;
  });
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram* handle, const char* text, const char* name,
                                 int headerCount, const char* const* headers,
                                 const char* const* headerNames) {
  return call([&] {
    expect(handle, HIPRTC_ERROR_INVALID_PROGRAM);
    *handle = nullptr;
    expect(text && (headerCount == 0 || (headerCount > 0 && headers && headerNames)));
    auto program = std::make_shared<Program>();
    program->source = {name && *name ? name : "default_program", text};
    for (int i = 0; i < headerCount; ++i) {
      expect(headers[i] && headerNames[i] && *headerNames[i]);
      program->source.headers.emplace(headerNames[i], headers[i]);
    }
    *handle = Locked<Program>::Table::add(std::move(program));
  });
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram* handle) {
  return call([&] {
    expect(handle);
    expect(!*handle || Locked<Program>::Table::forget(*handle), HIPRTC_ERROR_INVALID_PROGRAM);
    *handle = nullptr;
  });
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram handle, const char* expression) {
  return call([&] {
    expect(expression && !withoutAddress(expression).empty());
    const Locked<Program> program(handle);
    expect(!program->isCompiled(), HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    program->source.nameExpressions.emplace_back(expression);
  });
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram handle, int count, const char* const* given) {
  const void* caller = __builtin_return_address(0);
  return call([&] {
    expect(count == 0 || (count > 0 && given && std::count(given, given + count, nullptr) == 0));
    const Locked<Program> program(handle);
    const Strings options =
        driverOptions({given, static_cast<size_t>(count)}, core::amdTargetSeenBy(caller));
    program->holdsBitcode = isRelocatable(options);
    program->output = {};
    program->output = compile(program->source, options);
    expect(program->isCompiled(), blamesAnOption(program->output.log) ? HIPRTC_ERROR_INVALID_OPTION
                                                                      : HIPRTC_ERROR_COMPILATION);
  });
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram handle, const char* expression, const char** name) {
  return call([&] {
    expect(expression && name);
    const Locked<Program> program(handle);
    expect(program->isCompiled(), HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
    const Strings& added = program->source.nameExpressions;
    const auto found = std::ranges::find(added, withoutAddress(expression), withoutAddress);
    expect(found != added.end(), HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
    const std::string& lowered = program->output.loweredNames.at(found - added.begin());
    *name = program->namesHandedOut.insert(lowered).first->c_str();
  });
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, size_t* size) {
  return call([&] { getSize(logOf, program, size); });
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log) {
  return call([&] { getBytes(logOf, program, log); });
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, size_t* size) {
  return call([&] { getSize(codeOf, program, size); });
}

hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code) {
  return call([&] { getBytes(codeOf, program, code); });
}

hiprtcResult hiprtcGetBitcodeSize(hiprtcProgram program, size_t* size) {
  return call([&] { getSize(bitcodeOf, program, size); });
}

hiprtcResult hiprtcGetBitcode(hiprtcProgram program, char* bitcode) {
  return call([&] { getBytes(bitcodeOf, program, bitcode); });
}
