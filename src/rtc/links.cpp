// hiprtc's linker.
#include <cstdio>
#include <deque>

#include "code/compressed_bundle.h"
#include "rtc/call.h"
#include "rtc/compiler.h"
#include "support/error.h"
#include "support/files.h"

using namespace chip;
using namespace chip::rtc;

namespace {

struct LogBuffer {
  char* start = nullptr;
  size_t size = 0;

  void fill(const std::string& text) const {
    if (start) std::snprintf(start, size, "%s", text.c_str());
  }
};

struct Link {
  using Handle = hiprtcLinkState;
  static constexpr hiprtcResult kInvalid = HIPRTC_ERROR_INVALID_INPUT;

  std::mutex mutex;
  Strings inputs;
  LogBuffer information, errors;
  std::deque<std::string> results;  // the caller may hold earlier ones
};

void setOption(Link& link, hiprtcJIT_option option, void* value) {
  expect(static_cast<unsigned>(option) < HIPRTC_JIT_NUM_OPTIONS ||
             option == HIPRTC_JIT_IR_TO_ISA_OPT_EXT || option == HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT,
         HIPRTC_ERROR_INVALID_OPTION);
  // Callers write a size as an int or as a pointer.
  const auto size = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(value));
  if (option == HIPRTC_JIT_INFO_LOG_BUFFER) link.information.start = static_cast<char*>(value);
  if (option == HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES) link.information.size = size;
  if (option == HIPRTC_JIT_ERROR_LOG_BUFFER) link.errors.start = static_cast<char*>(value);
  if (option == HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES) link.errors.size = size;
}

bool isLinkable(hiprtcJITInputType type) {
  return type >= HIPRTC_JIT_INPUT_LLVM_BITCODE &&
         type <= HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE;
}

std::string contentsOf(const char* path) try { return readFile(path); } catch (const Error& error) {
  log(LogLevel::Info, error.what());
  throw HIPRTC_ERROR_PROGRAM_CREATION_FAILURE;
}

std::string expanded(std::string_view input) try {
  return std::string(code::isCompressedBundle(input) ? code::ExpandedBundle(input).bytes() : input);
} catch (const Error&) {
  throw HIPRTC_ERROR_INVALID_INPUT;
}

}  // namespace

hiprtcResult hiprtcLinkCreate(unsigned count, hiprtcJIT_option* options, void** values,
                              hiprtcLinkState* handle) {
  return call([&] {
    expect(handle && (count == 0 || (options && values)));
    *handle = nullptr;
    auto link = std::make_shared<Link>();
    for (unsigned i = 0; i < count; ++i) setOption(*link, options[i], values[i]);
    *handle = Locked<Link>::Table::add(std::move(link));
  });
}

hiprtcResult hiprtcLinkAddFile(hiprtcLinkState handle, hiprtcJITInputType type, const char* path,
                               unsigned, hiprtcJIT_option*, void**) {
  return call([&] {
    const Locked<Link> link(handle);
    expect(path && isLinkable(type));
    link->inputs.push_back(expanded(contentsOf(path)));
  });
}

hiprtcResult hiprtcLinkAddData(hiprtcLinkState handle, hiprtcJITInputType type, void* image,
                               size_t size, const char*, unsigned, hiprtcJIT_option*, void**) {
  return call([&] {
    const Locked<Link> link(handle);
    expect(image && size > 0 && isLinkable(type));
    link->inputs.push_back(expanded({static_cast<const char*>(image), size}));
  });
}

hiprtcResult hiprtcLinkComplete(hiprtcLinkState handle, void** code, size_t* size) {
  return call([&] {
    const Locked<Link> link(handle);
    expect(code && size);
    Output output = link->inputs.empty() ? Output{"error: there is nothing to link\n"}
                                         : rtc::link(link->inputs);
    const bool failed = output.code.empty();
    link->information.fill(failed ? "" : output.log);
    link->errors.fill(failed ? output.log : "");
    if (failed && !link->errors.start)
      log(LogLevel::Error, "hiprtcLinkComplete: ", trimmed(output.log));
    expect(!failed, HIPRTC_ERROR_LINKING);
    *size = output.code.size();
    *code = link->results.emplace_back(std::move(output.code)).data();
  });
}

hiprtcResult hiprtcLinkDestroy(hiprtcLinkState handle) {
  return call([&] { expect(Locked<Link>::Table::forget(handle)); });
}
