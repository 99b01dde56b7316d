// hipSOLVER's statuses and workspaces in the terms of the routines.
#pragma once

#include <hipsolver/hipsolver.h>

#include "libraries/hipblas/core/api_support.h"
#include "libraries/hipsolver/routines.h"

namespace chip::hipsolver {

hipsolverStatus_t statusOf(Failure failure);

// Scratch memory comes from the handle. One element spares programs an allocation of nothing.
inline void reportWorkspace(hipsolverHandle_t handle, int* size) {
  Handle::of(handle);
  report(size, 1);
}

}  // namespace chip::hipsolver
