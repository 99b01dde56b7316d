#!/bin/sh
# case_result.sh RESULTS CASE: exits as that Catch2 case did. See cmake/Catch2Cases.cmake.
[ -f "$1" ] || exit 4 # the whole run was skipped
grep -xF ":test-result: SKIP $2" "$1" && exit 4
grep -xF ":test-result: PASS $2" "$1"
