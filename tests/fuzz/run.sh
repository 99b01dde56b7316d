#!/usr/bin/env bash
# Checks random kernels against the model: tests/fuzz/run.sh BUILD FIRST_SEED COUNT DRIVER...
set -euo pipefail

(($# >= 4)) || {
  echo "usage: $0 BUILD FIRST_SEED COUNT DRIVER..." >&2
  exit 2
}
build=$1 first=$2 end=$(($2 + $3))
shift 3
tests=$(dirname "$0")/..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch

batch=25 status=0
for ((seed = first; seed < end; seed += batch)); do
  count=$((end - seed < batch ? end - seed : batch))
  "$build/tests/bin/generate_kernels" "$seed" "$count" "$scratch/random.hip"
  "$build/bin/hipcc" -std=c++20 -O2 -I"$tests" "$scratch/random.hip" -o "$scratch/random"
  for driver; do
    echo -n "$count kernels from seed $seed on $driver: "
    timeout 600 "$tests/../scripts/on" "$driver" "$scratch/random" || status=1
  done
done
exit "$status"
