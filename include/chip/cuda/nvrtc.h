// NVRTC, as other names for hiprtc. Its "PTX" is a code object, not text.
#pragma once

#include <hip/hiprtc.h>

#include "names/nvrtc.h"

// An empty log is a string of one byte here, where hiprtc's has none.
static inline nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* size) {
  const nvrtcResult result = hiprtcGetProgramLogSize(program, size);
  if (result == NVRTC_SUCCESS && *size == 0) *size = 1;
  return result;
}

static inline nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) {
  if (log) *log = '\0';
  return hiprtcGetProgramLog(program, log);
}
