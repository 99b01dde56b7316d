#!/usr/bin/env bash
# shellcheck disable=SC2154
# Compares what Intel's compiler makes of each kernel with what it makes of its twin:
#   intel_gpu.sh CHIP
here=$(dirname "$0")
# shellcheck source=../intel_compiler.sh
source "$here/../intel_compiler.sh"

cat "$here/sizes.h" "$here/twins.cl" >"$scratch/twins.cl"
compile "$scratch/twins" -DSUB_GROUPS -file "$scratch/twins.cl"
"$build/bin/hipcc" -std=c++20 -O3 --cuda-device-only -c "$here/hip_runner.hip" -o "$scratch/code"
"$build/libexec/chip/chip-kernels" "$scratch/code" "$scratch" \
  '{"kind":"intel-gpu","nativeHalves":true,"floatAtomicAdd":true,"blocks":{"isOneRow":true}}' >"$scratch/kernels"

echo "Intel's compiler for $chip: instructions (spilled bytes, SIMD width)"
echo "Kernel        CHIP            OpenCL C        Ratio"
while read -r kernel; do
  compile "$scratch/$kernel" '' -spirv_input -file "$(grep -F "bench::$kernel(" "$scratch/kernels" | cut -f1)"
  echo "$kernel $(figures "$scratch/$kernel"/*.asm) $(figures "$(grep -lx "//.kernel $kernel" "$scratch"/twins/*.asm)")" |
    awk '{ printf "%-13s %4d (%d, %d)    %4d (%d, %d)    %.2f\n", $1, $2, $3, $4, $5, $6, $7, $2 / $5 }'
done < <(sed -n 's/.*kernel void \([a-zA-Z]*\)(.*/\1/p' "$here/twins.cl")
