#!/usr/bin/env bash
# shellcheck disable=SC2154
# Builds every kernel of a HIP source with Intel's GPU compiler, as the runtime would hand it over:
#   ocloc_check.sh BUILD_FOLDER "CHIP..." SOURCE [HIPCC FLAG...]
set -euo pipefail
# shellcheck source=../../scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

tree=$1 chips=$2 source=$3
shift 3
install_intel_gpu
use_intel_gpu_libraries

options='-ze-fp32-correctly-rounded-divide-sqrt -ze-opt-greater-than-4GB-buffer-required'
# A file here, named by an image's hash, says that the image has been built before.
compiler=$(stat --dereference --format=%s-%Y "$intel_gpu/lib/libigc.so.1")
accepted=$tree/tests/cache/ocloc/$compiler${options// /}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$tree/bin/hipcc" -std=c++20 -I"$root/tests" "$@" --cuda-device-only -c "$source" -o "$scratch/code"

failed=0
for chip in $chips; do
  # Only PVC has doubles, and drivers offer floating-point atomics only there.
  is_pvc=false
  if [[ $chip == pvc ]]; then is_pvc=true; fi
  target='{"kind":"intel-gpu","nativeHalves":true,"argumentBytes":2048,'
  target+="\"floatAtomicAdd\":$is_pvc,\"doubleAtomicAdd\":$is_pvc}"
  "$tree/libexec/chip/chip-kernels" "$scratch/code" "$scratch" "$target" >"$scratch/kernels"

  mkdir -p "$accepted/$chip"
  built=0 left_out=0
  while IFS=$'\t' read -r image precision name; do
    note=$accepted/$chip/${image##*/}
    if [[ $precision == fp64 && $is_pvc == false ]]; then
      left_out=$((left_out + 1))
    # ocloc succeeds in spite of some errors, such as a call to a function that it lacks.
    elif [[ -f $note ]] || { log=$("$intel_gpu/usr/bin/ocloc" compile -spirv_input -file "$image" \
      -device "$chip" -options "$options" -out_dir "$scratch/out" 2>&1) &&
      ! grep -qiE 'error|undefined' <<<"$log"; }; then
      : >"$note"
      built=$((built + 1))
    else
      printf 'Intel'\''s compiler rejects %s for %s:\n%s\n' "$name" "$chip" "$log"
      failed=1
    fi
  done <"$scratch/kernels"
  echo "$chip: $built kernels built, $left_out left out for their doubles"
done
exit "$failed"
