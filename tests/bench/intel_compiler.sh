# shellcheck shell=bash disable=SC2154
# Sourced by the scripts that count instructions from Intel's compiler. Their argument is the chip.
set -euo pipefail
# shellcheck source=../../scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"
install_intel_gpu current
use_intel_gpu current
chip=$1

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# compile FOLDER OPTIONS OCLOC_ARGUMENT...: leaves the assembly of each kernel in the folder.
compile() {
  mkdir -p "$1"
  IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=$1 \
    "${with_intel_gpu[@]}" "$intel_gpu/usr/bin/ocloc" compile -q -device "$chip" \
    -options "$2 -cl-fp32-correctly-rounded-divide-sqrt -ze-opt-greater-than-4GB-buffer-required" \
    -out_dir "$1" "${@:3}" >&2
}

# figures FILE: its instructions, its spilled bytes and its SIMD width.
figures() {
  awk '/^\/\/\.spill size/ { spilled = $3 }
       /^ *(\([^)]*\))? *[a-z][a-z0-9._]* .*\/\/.*\$[0-9]+/ { ++count }
       END { match(FILENAME, /simd[0-9]+/); print count, spilled + 0, substr(FILENAME, RSTART + 4, RLENGTH - 4) }' "$1"
}
