#!/usr/bin/env bash
# fuzz_parsers.sh BUILD [RUNS]: fuzzes the readers of bundles and SPIR-V, from one seed of each form.
source "$(dirname "$0")/../../integration/common.sh"

mkdir corpus
echo '__device__ int count = 1; __global__ void add(int* p, float x) { *p += count++ * x; }' >seed.hip
quietly "$hipcc" --genco seed.hip -o corpus/plain
quietly "$hipcc" --genco --offload-compress seed.hip -o corpus/compressed
# Without its checksum, a changed module is still parsed.
quietly "$hipcc" --genco --no-gpu-bundle-output seed.hip -o corpus/bare
LC_ALL=C sed 's/chip checksum/none checksum/' corpus/plain >corpus/unchecked
prints "Done ${2:-10000} runs" "$build/tests/bin/fuzz_parsers" -seed=1 "-runs=${2:-10000}" \
  "-artifact_prefix=$build/tests/" corpus
