// The functions that table.txt calls unsupported. None reads its arguments, so none declares them;
// the assembler names keep them apart from the headers' declarations.
#include "api/call.h"

#define CHIP_UNSUPPORTED(name, reason)                                                      \
  HIP_PUBLIC_API hipError_t name##Unsupported() __asm__(#name);                             \
  hipError_t name##Unsupported() {                                                          \
    return call([] { refuse(hipErrorNotSupported, reason); }, hipErrorNotSupported, #name); \
  }
#include "unsupported.inc"
