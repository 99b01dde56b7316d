#!/usr/bin/env bash
# four_ranks.sh MPIEXEC PROGRAM: four ranks race to fill one cold kernel cache, which then serves.
set -euo pipefail

mpiexec=$1 program=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export XDG_CACHE_HOME=$folder CHIP_CACHE_DIR=$folder/chip CHIP_LOGLEVEL=debug
export POCL_DEVICES='cpu cpu' # so that there are two to choose between
# The ranks talk through shared memory alone.
export MPIR_CVAR_CH4_NETMOD=ucx UCX_TLS=self,sm

run() { "$mpiexec" -launcher fork -localhost 127.0.0.1 -n 4 "$program" >"$folder/log" 2>&1 || fail "the run failed"; }
count() { grep -cE "$1" "$folder/log" || true; }
fail() {
  cat "$folder/log"
  echo "FAIL: $1"
  exit 1
}

run
(($(count 'Halo exchange: .*PASS') == 1)) || fail "the result is wrong"
(($(count 'building step') >= 1)) || fail "the cache was not cold"
(($(count 'damaged|cannot (write|read|cache)|refused the cached|CHIP (warn|error)') == 0)) ||
  fail "the ranks got in each other's way"
devices=$(sed -n 's/^Rank 0 uses device 0 of //p' "$folder/log")
for rank in 0 1 2 3; do
  (($(count "^Rank $rank uses device $((rank % devices)) ") == 1)) || fail "rank $rank has the wrong device"
done
(($(find "$CHIP_CACHE_DIR" -name '*.*.chip-kernel' | wc -l) == 0)) || fail "a partial entry is left"

run
(($(count 'Halo exchange: .*PASS') == 1)) || fail "the result from the cache is wrong"
(($(count 'building step') == 0 && $(count 'loaded step.* from the cache') == 4)) ||
  fail "the cache did not serve every rank"
echo PASS
