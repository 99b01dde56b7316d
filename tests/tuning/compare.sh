#!/usr/bin/env bash
# A program prints the same with every kernel tuned as with none: compare.sh BUILD PROGRAM
source "$(dirname "$0")/../integration/common.sh"

CHIP_TUNE=off "$2" >general.txt || fail "the general kernels failed: $(<general.txt)"
CHIP_TUNE=eager CHIP_LOGLEVEL=info "$2" >tuned.txt 2>log.txt || fail "the tuned kernels failed: $(cat tuned.txt log.txt)"
# The general kernel would stand in for one that does not build.
! grep -A8 'cannot build' log.txt || fail "a tuned variant did not build"
diff general.txt tuned.txt || fail "tuning changed the results"
