#!/usr/bin/env bash
# checker.sh BUILD [KERNEL...]: how much CHIP_CHECK=memory slows each kernel. Results are checked.
set -euo pipefail

bench=$1/tests/bin/bench-kernels
shift
plain=$(CHIP_CHECK=arguments "$bench" --times "$@")
checked=$(CHIP_CHECK=memory "$bench" --times "$@")
printf '%-13s %12s %12s %9s\n' Kernel 'Plain, us' 'Checked, us' Slowdown
paste <(echo "$plain") <(echo "$checked") |
  awk '{ printf "%-13s %12.1f %12.1f %9.1f\n", $1, $2, $4, $4 / $2 }'
