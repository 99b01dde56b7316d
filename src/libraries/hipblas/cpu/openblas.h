// Loads OpenBLAS, which only a process that makes a handle for a CPU needs.
#pragma once

#include "libraries/hipblas/core/operands.h"

namespace chip::blas {

// Whether this installation has it.
bool loadOpenBlas();

// A routine of its Fortran interface. In the name, which must be a literal, '?' stands for the
// letter of the type, and '#' for that of a complex type's parts: "#?nrm2" is snrm2 or scnrm2.
void* findInOpenBlas(const char* name, Type type);

}  // namespace chip::blas
