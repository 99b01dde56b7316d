#include "libraries/hipblas/cpu/openblas.h"

#include <dlfcn.h>

#include <cstdio>
#include <filesystem>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <string>

#include "libraries/data_folder.h"
#include "libraries/hipblas/core/call.h"
#include "libraries/hipblas/cpu/host_work.h"

namespace chip::blas {
namespace {

const std::string kPath = dataFolder() / "openblas/libopenblas.so.0";

void* load() {
  std::error_code ignored;
  if (!std::filesystem::exists(kPath, ignored)) return nullptr;
  const DefaultArithmetic arithmetic;  // for the threads that it starts
  void* library = dlopen(kPath.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library) std::fprintf(stderr, "CHIP: BLAS will be slow without OpenBLAS: %s\n", dlerror());
  return library;
}

void* library() {
  static void* const loaded = load();
  return loaded;
}

char letterOf(Type type) {
  return type == Type::f32 ? 's' : type == Type::f64 ? 'd' : type == Type::c32 ? 'c' : 'z';
}

std::string symbolOf(std::string_view name, Type type) {
  std::string symbol;
  for (const char letter : name) {
    if (letter == '#' && !isComplex(type)) continue;
    symbol += letter == '?' ? letterOf(type) : letter == '#' ? letterOf(realOf(type)) : letter;
  }
  return symbol + '_';
}

}  // namespace

bool loadOpenBlas() { return library(); }

void* findInOpenBlas(const char* name, Type type) {
  // Never destroyed, as a program may still make calls while it exits.
  static auto& known = *new std::map<std::pair<const char*, Type>, void*>;
  static std::shared_mutex mutex;
  {
    const std::shared_lock lock(mutex);
    if (const auto found = known.find({name, type}); found != known.end()) return found->second;
  }
  void* function = dlsym(library(), symbolOf(name, type).c_str());
  require(function, Failure::runtimeFailed);
  const std::lock_guard lock(mutex);
  return known[{name, type}] = function;
}

}  // namespace chip::blas
