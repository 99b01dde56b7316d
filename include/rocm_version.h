// The name that this header had before ROCm 6.
#pragma once

#include <rocm-core/rocm_version.h>
