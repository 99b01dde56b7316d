#!/usr/bin/env bash
# Compares random kernels with their tuned variants: tests/tuning/fuzz.sh BUILD FIRST_SEED COUNT
here=$(realpath "$(dirname "$0")")
set -- "$(realpath "$1")" "$2" "$3"
source "$here/../integration/common.sh"

"$build/tests/bin/generate_tunable" "$2" "$3" random.hip
quietly "$hipcc" -std=c++20 -w -I"$project/tests" random.hip -o random
XDG_CACHE_HOME=$scratch "$here/compare.sh" "$build" "$scratch/random"
