// chip-assemble ARCHITECTURE FILE...: assembles each file of PTX to FILE.cubin with the assembler
// of NVIDIA's driver, and prints its log. It is a program so that the exit need not wait for it.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <span>
#include <stdexcept>

#include "support/files.h"
#include "support/text.h"

namespace {

using chip::concat;

// Calls a function of the nvPTXCompiler interface. Each returns zero on success.
template <class... Arguments>
bool succeeds(std::string_view name, Arguments... arguments) {
  static void* const library = dlopen("libnvidia-ptxjitcompiler.so.1", RTLD_LAZY);
  void* function = library ? dlsym(library, concat("nvPTXCompiler", name).c_str()) : nullptr;
  if (!function) throw std::runtime_error("the driver's assembler cannot be called");
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

std::string outputOf(void* compiler, std::string_view name) {
  size_t bytes = 0;
  const bool hasSize = succeeds(concat("Get", name, "Size"), compiler, &bytes);
  // A log's size leaves out its terminator, for which a string has room.
  std::string output(bytes, '\0');
  if (!hasSize || !succeeds(concat("Get", name), compiler, output.data()))
    throw std::runtime_error(concat("the assembler gives no ", name));
  return output;
}

void assemble(const char* file, const char* architecture) {
  const std::string ptx = chip::readFile(file), gpu = concat("--gpu-name=sm_", architecture);
  const char* options[] = {gpu.c_str(), "--verbose"};
  void* compiler = nullptr;
  if (!succeeds("Create", &compiler, ptx.size(), ptx.data()))
    throw std::runtime_error("the assembler does not start");
  if (!succeeds("Compile", compiler, static_cast<int>(std::size(options)), +options))
    throw std::runtime_error(concat(file, ": ", outputOf(compiler, "ErrorLog")));
  std::fputs(outputOf(compiler, "InfoLog").c_str(), stdout);
  chip::writeFile(concat(file, ".cubin"), outputOf(compiler, "CompiledProgram"));
  succeeds("Destroy", &compiler);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) throw std::runtime_error("it takes an architecture, such as 90, and files of PTX");
  for (const char* file : std::span(argv + 2, argv + argc)) assemble(file, argv[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "chip-assemble: %s\n", error.what());
  return EXIT_FAILURE;
}
