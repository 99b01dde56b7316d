#include <dlfcn.h>

#include <atomic>
#include <memory>

#include "backend/opencl/nvidia_registers.h"
#include "backend/ptx_assembler.h"
#include "support/text.h"

namespace chip::backend {
namespace {

// Not an initialiser, whose guard a thread that holds the loader's lock could be left waiting for.
void* openedLibrary() {
  static constinit std::atomic<void*> library = nullptr;
  if (!library) library = dlopen("libnvidia-ptxjitcompiler.so.1", RTLD_LAZY | RTLD_LOCAL);
  return library;
}

void* functionNamed(std::string_view name) {
  void* library = openedLibrary();
  return library ? dlsym(library, concat("nvPTXCompiler", name).c_str()) : nullptr;
}

// Each function returns zero on success.
template <class... Arguments>
bool succeeds(std::string_view name, Arguments... arguments) {
  void* function = functionNamed(name);
  return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

std::optional<std::string> outputOf(void* compiler, std::string_view name) {
  size_t bytes = 0;
  if (!succeeds(concat("Get", name, "Size"), compiler, &bytes)) return std::nullopt;
  // A log's size leaves out its terminator, for which a string has room.
  std::string output(bytes, '\0');
  if (!succeeds(concat("Get", name), compiler, output.data())) return std::nullopt;
  return output;
}

int isStopped(void* stop, void*) { return static_cast<std::stop_token*>(stop)->stop_requested(); }

}  // namespace

std::optional<std::string> assemblePtx(std::string_view ptx, uint32_t architecture,
                                       const std::stop_token& stop) {
  void* compiler = nullptr;
  if (!succeeds("Create", &compiler, ptx.size(), ptx.data())) return std::nullopt;
  const auto destroy = [](void* handle) { succeeds("Destroy", &handle); };
  const std::unique_ptr<void, decltype(destroy)> owner(compiler);
  if (stop.stop_possible()) succeeds("SetFlowCallback", compiler, &isStopped, &stop);
  const std::string gpu = concat("--gpu-name=sm_", architecture);
  const char* options[] = {gpu.c_str(), "--verbose"};
  if (!succeeds("Compile", compiler, static_cast<int>(std::size(options)), +options))
    return std::nullopt;
  std::optional<std::string> cubin = outputOf(compiler, "CompiledProgram");
  if (!cubin) return std::nullopt;
  return opencl::withRegisters(std::move(*cubin),
                               opencl::registersInLog(outputOf(compiler, "InfoLog").value_or("")));
}

void loadAssembler() { openedLibrary(); }

bool canStopAssembling() { return functionNamed("SetFlowCallback") != nullptr; }

}  // namespace chip::backend
