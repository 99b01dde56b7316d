// NVRTC, as other names for hiprtc. Its "PTX" is a code object, not text.
#pragma once

#include <hip/hiprtc.h>

#include "names/nvrtc.h"
