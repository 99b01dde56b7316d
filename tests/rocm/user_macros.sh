#!/usr/bin/env bash
# A program's macros with ordinary names neither break our headers nor are changed by them.
source "$(dirname "$0")/../integration/common.sh"
export LC_ALL=C

(cd "$build/include" && printf '#include <%s>\n' hip/*.h hip/amd_detail/*.h rocm*.h rocm-core/*.h) |
  grep -v 'hiprtc_runtime\|chip_native' >all.h
names=(N T U M K A B X Size Result Type min max size width value count x y a b i device shared lane mask)
{
  echo '#include "all.h"'
  for name in "${names[@]}"; do echo "static_assert($name == 7, \"\");"; done
  echo '__global__ __launch_bounds__(N) void kernel(float* out) {'
  echo '  __shared__ __half cell; cell = __shfl_down(out[__lane_id()], T); *out = cell; }'
} >main.hip
definitions=("${names[@]/#/-D}")
definitions=("${definitions[@]/%/=7}")
quietly "$hipcc" -Wall -Werror -fsyntax-only "${definitions[@]}" main.hip
quietly "$build/bin/cucc" -fsyntax-only "${definitions[@]}" -x cu -include cooperative_groups.h main.hip

# Defined between two headers, and for a plain C compiler.
cat >between.hip <<'EOF'
#include <hip/hip_runtime_api.h>
#define min(a, b) ((a) < (b) ? (a) : (b))
#define T float
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
static_assert(min(T(1), 2) == 1, "");
EOF
quietly "$hipcc" -std=c++11 -Wall -Werror -fsyntax-only between.hip
echo '#include <hip/hip_runtime.h>' >plain.c
quietly "$hipcc" -Wall -Werror -fsyntax-only "${definitions[@]}" plain.c

# Restoring must not undo a macro of a standard header that we were first to include.
macros() { "$hipcc" --cuda-host-only -dM -E -D__HIP_PLATFORM_AMD__ "$@" | grep -v __CHIP_MACROS_HIDDEN | sort -u; }
for source in main.hip plain.c; do
  lost=$(comm -13 <(macros "$source") <(macros -D__CHIP_MACROS_HIDDEN "$source"))
  [[ -z $lost ]] || fail "add these to the visible names in cmake/CopyHeaders.cmake: $lost"
done
