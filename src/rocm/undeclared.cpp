// What AMD's library exports beside the HIP API: old names, and hooks for AMD's own tools.
#include <hip/api/base.h>

#include <bit>

#include "rocm/forward.h"
#include "support/log.h"

// Older headers gave these two C++ linkage.
CHIP_JUMP(
    "_Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_"
    "j",
    hipExtModuleLaunchKernel)
CHIP_JUMP(
    "_Z24hipHccModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_"
    "tS6_",
    hipHccModuleLaunchKernel)

__HIP_BEGIN_API

uint16_t __gnu_f2h_ieee(float value) { return std::bit_cast<uint16_t>(_Float16(value)); }
float __gnu_h2f_ieee(uint16_t bits) { return std::bit_cast<_Float16>(bits); }

// There is no precompiled header.
void __hipGetPCH(const char** header, unsigned* size) {
  *header = nullptr;
  *size = 0;
}

size_t amd_dbgapi_get_build_id() { return HIP_VERSION_BUILD_ID; }
const char* amd_dbgapi_get_build_name() { return HIP_VERSION_BUILD_NAME; }
const char* amd_dbgapi_get_git_hash() { return HIP_VERSION_GITHASH; }

// It names the commands in roctracer's records, of which there are none.
const char* hipGetCmdName(unsigned) { return "Unknown command kind"; }

void hipRegisterTracerCallback(const void*) {
  chip::log(chip::LogLevel::Warn, "roctracer and rocprof see nothing under CHIP; use CHIP_TRACE");
}

__HIP_END_API
