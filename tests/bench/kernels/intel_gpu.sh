#!/usr/bin/env bash
# shellcheck disable=SC2154
# Compares what Intel's compiler makes of each kernel with what it makes of its twin:
#   intel_gpu.sh CHIP
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=../../../scripts/common.sh
source "$here/../../../scripts/common.sh"
install_intel_gpu current
use_intel_gpu current
chip=$1

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# compile FOLDER OPTIONS OCLOC_ARGUMENT...: leaves the assembly of each kernel in the folder.
compile() {
  mkdir -p "$1"
  IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=$1 \
    "${with_intel_gpu[@]}" "$intel_gpu/usr/bin/ocloc" compile -q -device "$chip" \
    -options "$2 -cl-fp32-correctly-rounded-divide-sqrt -ze-opt-greater-than-4GB-buffer-required" \
    -out_dir "$1" "${@:3}" >&2
}

# figures FILE: its instructions, its spilled bytes and its SIMD width.
figures() {
  awk '/^\/\/\.spill size/ { spilled = $3 }
       /^ *(\([^)]*\))? *[a-z][a-z0-9._]* .*\/\/.*\$[0-9]+/ { ++count }
       END { match(FILENAME, /simd[0-9]+/); print count, spilled + 0, substr(FILENAME, RSTART + 4, RLENGTH - 4) }' "$1"
}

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
