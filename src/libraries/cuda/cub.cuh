// CUB, as other names for hipCUB.
#pragma once

#include <hipcub/hipcub.hpp>

// Not an alias, as programs open the namespace to specialise its traits.
#define cub hipcub

#define CUB_MAX HIPCUB_MAX
#define CUB_MIN HIPCUB_MIN
#define CUB_QUOTIENT_CEILING HIPCUB_QUOTIENT_CEILING
#define CUB_QUOTIENT_FLOOR HIPCUB_QUOTIENT_FLOOR
#define CUB_ROUND_DOWN_NEAREST HIPCUB_ROUND_DOWN_NEAREST
#define CUB_ROUND_UP_NEAREST HIPCUB_ROUND_UP_NEAREST
#define CUB_PTX_WARP_THREADS 32
#define CUB_RUNTIME_FUNCTION HIPCUB_RUNTIME_FUNCTION
#define CubDebug HipcubDebug
#define CubDebugExit(call) \
  if (HipcubDebug(call)) exit(1)
