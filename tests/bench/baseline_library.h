// A baseline that another compiler builds, or that only some machines can run, is a library beside
// the benchmark.
#pragma once

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>
#include <string>

namespace bench {

template <class Function>
Function* baselineFunction(const std::string& library, const char* name) {
  const auto path = std::filesystem::canonical("/proc/self/exe").replace_filename(library);
  if (void* handle = dlopen(path.c_str(), RTLD_NOW))
    return reinterpret_cast<Function*>(dlsym(handle, name));
  std::string message = dlerror();
  if (library.ends_with("-cuda.so"))
    message += ". Configure with -DCHIP_TEST_OFFLOAD_ARCH=sm_NN where there is nvcc.";
  throw std::runtime_error(message);
}

}  // namespace bench
