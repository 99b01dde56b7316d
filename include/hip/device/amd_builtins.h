// The built-ins of AMD's compiler, as functions. docs/amd-targets.md lists them.
#pragma once

#include <hip/device/amd/arithmetic.h>
#include <hip/device/amd/dot_products.h>
#include <hip/device/amd/lane_moves.h>
#include <hip/device/amd/ordering.h>
#if defined(__CHIP_AMD_TARGET)
#include <hip/device/amd/matrices.h>
#endif
