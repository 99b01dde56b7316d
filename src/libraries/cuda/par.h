// Stands in front of the header that every device algorithm of rocThrust includes, to give its
// system CUDA's name, as in thrust::cuda::par.
#pragma once
#pragma GCC system_header

#include_next <thrust/system/hip/detail/par.h>

THRUST_NAMESPACE_BEGIN
namespace cuda = hip;
namespace system {
namespace cuda = hip;
}
THRUST_NAMESPACE_END
