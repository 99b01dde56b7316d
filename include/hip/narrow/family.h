// Everything that __half and __hip_bfloat16 have in common. Each one's header includes this, with
// these macros defined:
//   __HIP_T, __HIP_T2, __HIP_RAW, __HIP_RAW2   the type, its pair, and their raw forms
//   __HIP_NATIVE2                              the compiler's own vector of two, if it has one
//   __HIP_FORMAT                               its struct from format.h
//   __HIP_NAMED(before, after)                 a function's name with the type's word in it
//   __HIP_CONVERSION                           `explicit`, or nothing
//   __HIP_HAS_OPERATORS                        0 or 1

#include <hip/narrow/types.h>
// The rest builds on the types.
#include <hip/narrow/arithmetic.h>
#include <hip/narrow/conversions.h>

#undef __HIP_T
#undef __HIP_T2
#undef __HIP_RAW
#undef __HIP_RAW2
#undef __HIP_NATIVE2
#undef __HIP_FORMAT
#undef __HIP_NAMED
#undef __HIP_CONVERSION
#undef __HIP_HAS_OPERATORS
