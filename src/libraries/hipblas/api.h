// hipBLAS's statuses and types in the terms of the routines.
#pragma once

#include <hipblas/hipblas.h>

#include "libraries/hipblas/core/api_support.h"
#include "libraries/hipblas/routines/routines.h"

namespace chip::hipblas {

using namespace blas;

hipblasStatus_t statusOf(Failure failure);

Type typeOf(hipDataType type);
Type typeOf(hipblasComputeType_t type);
inline Type typeOf(hipblasDatatype_t type) { return typeOfRocmCode(type); }

}  // namespace chip::hipblas
