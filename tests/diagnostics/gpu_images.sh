#!/usr/bin/env bash
# gpu_images.sh BUILD SPIRV-VAL: checked kernels are valid for GPUs that this machine may lack.
# shellcheck source=../integration/common.sh
source "$(dirname "$0")/../integration/common.sh"

images() {
  "$build/libexec/chip/chip-kernels" "$build/tests/bin/memory_bugs" images "$1" checked >list
  [[ -s list ]] || fail "no kernel for $1"
}

images '{"kind":"intel-gpu"}'
while IFS=$'\t' read -r image _; do quietly "$2" --target-env spv1.1 "$image"; done <list

images '{"kind":"nvidia","nvidiaArchitecture":90}'
assembles 90 images/*.ptx
