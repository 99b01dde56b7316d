#include "backend/level_zero/api.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>

#include "support/error.h"
#include "support/text.h"

namespace chip::backend::level_zero {
namespace {

constexpr const char* kLoader = "libze_loader.so.1";

struct Meaning {
  ze_result_t result;
  const char* name;
  Failure failure = Failure::Driver;
};

#define CHIP_NAMED(name) ZE_RESULT_ERROR_##name, "ZE_RESULT_ERROR_" #name
constexpr std::array kMeanings{
    Meaning{CHIP_NAMED(DEVICE_LOST), Failure::DeviceLost},
    Meaning{CHIP_NAMED(DEVICE_REQUIRES_RESET), Failure::DeviceLost},
    Meaning{CHIP_NAMED(OUT_OF_HOST_MEMORY), Failure::OutOfMemory},
    Meaning{CHIP_NAMED(OUT_OF_DEVICE_MEMORY), Failure::OutOfMemory},
    Meaning{CHIP_NAMED(MODULE_BUILD_FAILURE), Failure::BuildFailed},
    Meaning{CHIP_NAMED(MODULE_LINK_FAILURE), Failure::BuildFailed},
    Meaning{CHIP_NAMED(INVALID_NATIVE_BINARY), Failure::BuildFailed},
    Meaning{CHIP_NAMED(INVALID_MODULE_UNLINKED), Failure::BuildFailed},
    Meaning{CHIP_NAMED(INVALID_KERNEL_NAME), Failure::BuildFailed},
    Meaning{CHIP_NAMED(INVALID_GROUP_SIZE_DIMENSION), Failure::OutOfResources},
    Meaning{CHIP_NAMED(UNSUPPORTED_FEATURE), Failure::Unsupported},
    Meaning{CHIP_NAMED(DEVICE_IN_LOW_POWER_STATE)},
    Meaning{CHIP_NAMED(INSUFFICIENT_PERMISSIONS)},
    Meaning{CHIP_NAMED(NOT_AVAILABLE)},
    Meaning{CHIP_NAMED(DEPENDENCY_UNAVAILABLE)},
    Meaning{CHIP_NAMED(UNINITIALIZED)},
    Meaning{CHIP_NAMED(UNSUPPORTED_VERSION)},
    Meaning{CHIP_NAMED(INVALID_ARGUMENT)},
    Meaning{CHIP_NAMED(INVALID_NULL_HANDLE)},
    Meaning{CHIP_NAMED(HANDLE_OBJECT_IN_USE)},
    Meaning{CHIP_NAMED(INVALID_NULL_POINTER)},
    Meaning{CHIP_NAMED(INVALID_SIZE)},
    Meaning{CHIP_NAMED(UNSUPPORTED_SIZE)},
    Meaning{CHIP_NAMED(UNSUPPORTED_ALIGNMENT)},
    Meaning{CHIP_NAMED(INVALID_SYNCHRONIZATION_OBJECT)},
    Meaning{CHIP_NAMED(INVALID_ENUMERATION)},
    Meaning{CHIP_NAMED(UNSUPPORTED_ENUMERATION)},
    Meaning{CHIP_NAMED(INVALID_GLOBAL_WIDTH_DIMENSION)},
    Meaning{CHIP_NAMED(INVALID_KERNEL_ARGUMENT_INDEX)},
    Meaning{CHIP_NAMED(INVALID_KERNEL_ARGUMENT_SIZE)},
    Meaning{CHIP_NAMED(INVALID_COMMAND_LIST_TYPE)},
    Meaning{CHIP_NAMED(OVERLAPPING_REGIONS)},
    Meaning{CHIP_NAMED(UNKNOWN)},
};
#undef CHIP_NAMED

// The loader is never closed: drivers keep threads and exit handlers.
Functions openLoader() {
  void* library = dlopen(kLoader, RTLD_NOW | RTLD_LOCAL);
  if (!library) throw Error(Failure::Driver, concat("cannot open the loader: ", dlerror()));

  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    return function != nullptr;
  };
  Functions functions{};
#define CHIP_REQUIRE(name) \
  if (!find(functions.name, #name)) throw Error(Failure::Driver, concat(kLoader, " lacks ", #name));
  CHIP_LEVEL_ZERO_FUNCTIONS(CHIP_REQUIRE)
#undef CHIP_REQUIRE
#define CHIP_FIND(name, ...) find(functions.name, #name);
  CHIP_LEVEL_ZERO_LATER_FUNCTIONS(CHIP_FIND)
#undef CHIP_FIND
  return functions;
}

}  // namespace

const Functions& api() {
  static const Functions functions = openLoader();
  return functions;
}

void fail(ze_result_t result, const char* call, std::source_location where) {
  const auto* meaning = std::ranges::find(kMeanings, result, &Meaning::result);
  if (meaning == kMeanings.end()) {
    throw Error(Failure::Driver, concat(call, " failed with 0x", std::hex, result), where);
  }
  throw Error(meaning->failure, concat(call, " failed with ", meaning->name), where);
}

}  // namespace chip::backend::level_zero
