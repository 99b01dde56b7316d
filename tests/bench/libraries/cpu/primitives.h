// rocPRIM's algorithms on the null stream, for a file that hipcc does not compile.
#pragma once

#include "../side_by_side.h"

namespace bench {

Action deviceSum(const unsigned* in, unsigned* out, size_t count);
Action deviceScan(const unsigned* in, unsigned* out, size_t count);
Action deviceSort(const unsigned* in, unsigned* out, size_t count);

}  // namespace bench
