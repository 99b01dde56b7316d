// rocBLAS's statuses and types in the terms of the routines.
#pragma once

#include <rocblas/rocblas.h>

#include "libraries/hipblas/core/api_support.h"
#include "libraries/hipblas/routines/routines.h"

namespace chip::rocblas {

using namespace blas;

rocblas_status statusOf(Failure failure);

inline Type typeOf(rocblas_datatype type) { return typeOfRocmCode(type); }

}  // namespace chip::rocblas
