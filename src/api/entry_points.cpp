// Finding a function of the API by name.
#include <dlfcn.h>

#include "api/call.h"

namespace {

void* exportNamed(const std::string& name) {
  static void* const library = [] {
    Dl_info self;
    dladdr(reinterpret_cast<void*>(&exportNamed), &self);
    return dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  }();
  return name.starts_with("hip") ? dlsym(library, name.c_str()) : nullptr;
}

}  // namespace

hipError_t hipGetProcAddress(const char* name, void** address, int version, uint64_t flags,
                             hipDriverProcAddressQueryResult* status) {
  return call([&] {
    constexpr uint64_t kLegacyStream = 1, kPerThreadStream = 2;
    void*& result = cleared(address);
    require(name && (flags == 0 || flags == kLegacyStream || flags == kPerThreadStream));
    if (version >= 600) result = exportNamed(concat(name, "R0600"));
    if (!result && flags == kPerThreadStream) result = exportNamed(concat(name, "_spt"));
    if (!result) result = exportNamed(name);
    setIfWanted(status,
                result ? HIP_GET_PROC_ADDRESS_SUCCESS : HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
    require(result);
  });
}
