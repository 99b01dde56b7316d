// libFuzzer's entry point: whatever the bytes, reading them as device code succeeds or is refused.
#include "code/code_object.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) try {
  const chip::code::CodeObject object({bytes, size});
  for (const std::string& name : object.kernelNames()) {
    object.image({.name = name}, {});
    object.findKernel(name);
  }
  object.state();
  return 0;
} catch (const chip::Error&) {
  return 0;
}
