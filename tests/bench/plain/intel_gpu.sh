#!/usr/bin/env bash
# shellcheck disable=SC2154
# Compares what Intel's compiler makes of each plain kernel and of its tuned variant:
#   intel_gpu.sh CHIP
# shellcheck source=../intel_compiler.sh
source "$(dirname "$0")/../intel_compiler.sh"

check() { "$root/scripts/on" ze-sim-intel "$build/tests/bin/bench-plain" --check "$@"; }

echo "Intel's compiler for $chip: instructions for each thread, with a loop's counted once (spilled bytes)"
echo "Kernel      General     Tuned       Threads in a work-item  Ratio"
while read -r kernel; do
  images=$scratch/$kernel
  CHIP_TUNE=eager CHIP_DUMP_SPIRV=$images check "$kernel" >/dev/null
  # The others make the inputs and read the results.
  rm -f "$images"/*{fill,sample,portable}*
  tuned=$(find "$images" -name '*.tuned-*.spv')
  threads=${tuned##*.tuned-}
  compile "$images/general" '' -spirv_input -file "$(find "$images" -name '*.spv' ! -name '*.tuned-*')"
  compile "$images/tuned" '' -spirv_input -file "$tuned"
  echo "$kernel $(figures "$images"/general/*.asm) $(figures "$images"/tuned/*.asm) ${threads%.spv}" |
    awk '{ printf "%-11s %4d (%d)   %6.1f (%d)   %2d %27.2f\n", $1, $2, $3, $5 / $8, $6, $8, $5 / $8 / $2 }'
done < <(check | sed -n 's/: right$//p')
