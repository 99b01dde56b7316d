#!/usr/bin/env bash
# Counts the vector instructions in what a CPU driver makes of each kernel: vectorised.sh DRIVER
set -euo pipefail
# shellcheck source=../../../scripts/common.sh
source "$(dirname "$0")/../../../scripts/common.sh"
use_toolchain

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

echo "Kernel        Instructions  On 256 or 512 bits"
for kernel in triad stencil blackScholes sgemm dgemm nbody; do
  mkdir "$kernel"
  (cd "$kernel" && XDG_CACHE_HOME=$PWD POCL_CACHE_DIR=$PWD CL_CONFIG_DUMP_ASM=True \
    "$root/scripts/on" "$1" "$build/tests/bin/bench-kernels" --check "$kernel" >/dev/null)
  {
    find "$kernel" -name '*.so' -exec llvm-objdump --disassemble --no-show-raw-insn --no-leading-addr '{}' +
    find "$kernel" -name '*.s' -exec cat '{}' +
  } | awk -v kernel="$kernel" '/^[ \t]+[a-z]/ { ++all; wide += /%[yz]mm/ }
                               END { printf "%-13s %12d %19d\n", kernel, all, wide }'
done
