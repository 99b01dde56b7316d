// What the generated functions, which are all unsupported, need.
#pragma once

#include <hipsparse/hipsparse.h>

namespace chip::hipsparse {

enum class Failure { notSupported };
constexpr hipsparseStatus_t statusOf(Failure) { return HIPSPARSE_STATUS_NOT_SUPPORTED; }

}  // namespace chip::hipsparse
