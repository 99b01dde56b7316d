# shellcheck shell=bash disable=SC2034
# Sourced by each script, whose argument is the build folder.
set -euo pipefail

build=$1
project=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
hipcc=$build/bin/hipcc
clang=$(realpath -m "$build/libexec/chip/clang++")
scratch=$(mktemp -d -t 'chip test.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  printf 'FAIL at line %s: %s\n' "${BASH_LINENO[-2]}" "$*"
  exit 1
}

skip() {
  echo "Skipped: $*"
  exit 4
}

# quietly COMMAND...: it succeeds and prints nothing.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$* failed: $output"
  [[ -z $output ]] || fail "$* printed: $output"
}

# prints PATTERN COMMAND...: it succeeds, and its output matches the regular expression.
prints() {
  local output
  output=$("${@:2}" 2>&1) || fail "${*:2} failed: $output"
  [[ $output =~ $1 ]] || fail "${*:2} printed: $output"
}

# refuses PATTERN COMMAND...: it fails without crashing, and its output matches.
refuses() {
  local output
  ! output=$("${@:2}" 2>&1) || fail "${*:2} succeeded"
  [[ $output =~ $1 && $output != *"Stack dump"* ]] || fail "${*:2} printed: $output"
}

# as_user COMMAND...: with nothing set up but PATH.
as_user() { env -i "HOME=$scratch" "PATH=$build/bin:/usr/bin:/bin" "$@"; }

# validate FILE [TARGET]: the file's SPIR-V is valid, as it is stored or as a driver would get it.
validate() {
  local images
  images=$("$build/libexec/chip/chip-kernels" "$1" images "${2:-module}") || fail "cannot read $1"
  while IFS=$'\t' read -r image _ name; do
    [[ -z $image ]] || spirv-val --target-env spv1.1 "$image" || fail "$1: $name is invalid"
  done <<<"$images"
}

# write_kernel_source FILE FUNCTION EXPRESSION: `int FUNCTION()` computes it on the device.
write_kernel_source() {
  cat >>"$1" <<EOF
#include <hip/hip_runtime.h>
static __global__ void kernel(int* out) { *out = $3; }
extern "C" int $2() {
  int *out, result = -1;
  if (hipMalloc(&out, sizeof result) != hipSuccess) return -1;
  kernel<<<1, 1>>>(out);
  (void)hipMemcpy(&result, out, sizeof result, hipMemcpyDeviceToHost);
  return result;
}
EOF
}

# has KERNEL WANTED UNWANTED: patterns for its PTX, which the file `list` from chip-kernels names.
has() {
  local image
  image=$(grep -w "$1" list | cut -f1)
  grep -qE "$2" "$image" || fail "$1 lacks $2"
  ! grep -E "$3" "$image" || fail "$1 has $3"
}

# assembles ARCHITECTURE FILE...: NVIDIA's assembler takes the PTX.
assembles() {
  local folder=$project/.env/ptx-assembler/cuda-compat
  [[ -d $folder ]] || skip "scripts/setup --tests installs NVIDIA's assembler"
  prints 'Used [0-9]+ registers' env LD_LIBRARY_PATH="$folder" "$build/libexec/chip/chip-assemble" "$@"
}
