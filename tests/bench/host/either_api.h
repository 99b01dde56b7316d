// For sources that are built both as HIP and as CUDA.
#pragma once

#if defined(__CUDACC__)
#define API(name) cuda##name
#else
#include <hip/hip_runtime_api.h>
#define API(name) hip##name
#endif

#include <stdexcept>

namespace bench {

inline void succeed(API(Error_t) code) {
  if (code != API(Success)) throw std::runtime_error(API(GetErrorName)(code));
}

}  // namespace bench
