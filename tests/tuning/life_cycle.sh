#!/usr/bin/env bash
# When variants are built, timed, remembered and dropped.
source "$(dirname "$0")/../integration/common.sh"

export CHIP_LOGLEVEL=info CHIP_TRACE=trace.json

# run CACHE MODE
run() {
  CHIP_CACHE_DIR=$scratch/$1 "$build/tests/bin/hot_kernels" "$2" >out.txt 2>log.txt ||
    fail "$2 failed: $(cat out.txt log.txt)"
  ! grep 'cannot build' log.txt || fail "$2 had a failed build"
}
variants() { grep -o '"variant":"[a-z]*' trace.json | cut -d'"' -f4 | uniq | xargs; }
records() { grep -a -h '"verdict"' -r "$1" | grep -a -o '"verdict":[0-9]' | cut -d: -f2 | xargs; }

run rare 4
[[ $(variants) == general && -z $(records rare) ]] || fail "a kernel that is not hot was tuned"

CHIP_TUNE=off run off 40
[[ $(variants) == general && -z $(records off) ]] || fail "CHIP_TUNE=off did not turn it off"

# The run ends before the build does, and leaves its wish and no scratch files.
mkdir temporary
TMPDIR=$scratch/temporary run short 12
[[ $(records short) == 0 ]] || fail "the short run left $(records short)"
quietly find temporary -name 'chip-*'

run long decide
[[ $(variants) == general*tuned* ]] || fail "the variants ran as: $(variants)"
case $(records long) in
  1) winner=tuned ;;
  2) winner=general ;;
  *) fail "the verdict is $(records long)" ;;
esac
run long 2
[[ $(variants) == "$winner" ]] || fail "the next run had $(variants), not $winner"
! grep -E 'tuning|building' log.txt || fail "the next run had to build"

# Too few launches for a whole trial still come to a verdict.
for _ in {1..12}; do
  [[ $(records short) == 0 ]] && run short few
done
[[ $(records short) == [12] ]] || fail "runs of few launches left $(records short)"

# Five values get a variant each, and one more serves the rest.
run sweep sweep
[[ $(records sweep | wc -w) == 6 ]] || fail "the sweep left $(records sweep)"

CHIP_TRACE='' run waiter waiter
CHIP_TRACE='' CHIP_TUNE=eager run graph graph
