// Cooperative groups: grids, blocks, tiles and coalesced groups, with reductions and scans.
#pragma once

#include <hip/hip_runtime.h>

#if defined(__HIP__)
#include <hip/device/group_algorithms.h>
#include <hip/device/groups.h>
#endif
