#!/usr/bin/env bash
# Intel's compiler builds hipBLAS's GEMMs for PVC without spills: gemm_spills.sh BUILD_FOLDER
set -euo pipefail
here=$(dirname "$0")
dump=$(mktemp -d)
trap 'rm -rf "$dump"' EXIT

# The tiles that Intel's GPUs get: 32 for all seven types, and 64 for the three that sum in float.
expected=10
KERNELS='ByThreads<(.*, 32, 32|(float|__half|hip_bfloat16), 64, 64)>' \
  IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=$dump \
  "$here/ocloc_check.sh" "$1" pvc "$here/../../src/libraries/hipblas/kernels/gemm.hip" -O3 \
  -I"$here/../../src"

# A kernel that spills is built again, which would leave a second listing.
listings=("$dump"/*_entry_*.asm)
if ((${#listings[@]} != expected)); then
  echo "${#listings[@]} listings, and not $expected"
  exit 1
fi
if grep -E '^//\.(spill|private memory) size' "${listings[@]}"; then exit 1; fi
echo "No spills, in $(printf '%s\n' "${listings[@]}" | grep -o 'simd[0-9]*' | sort -u | xargs)"
