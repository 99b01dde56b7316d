#!/usr/bin/env bash
# shellcheck disable=SC2154
# Builds every kernel of a HIP source with Intel's GPU compiler, as the runtime would hand it over:
#   ocloc_check.sh BUILD_FOLDER "CHIP..." SOURCE [HIPCC FLAG...]
# With FOLDS set, each work-item runs that many threads. KERNELS is a pattern that picks kernels by
# name, and builds them even if they have been built before.
set -euo pipefail
# shellcheck source=../../scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

tree=$1 chips=$2 source=$3
shift 3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# check CHIP: Tiger Lake stands for the old release of the driver.
check() {
  local chip=$1 release=current has_fp64=false is_recent=true
  local options='-ze-fp32-correctly-rounded-divide-sqrt -ze-opt-greater-than-4GB-buffer-required'
  case $chip in
    tgllp) release=old is_recent=false ;;
    dg2) ;;
    *) has_fp64=true ;;
  esac
  install_intel_gpu "$release"
  use_intel_gpu "$release"
  local target='{"kind":"intel-gpu","nativeHalves":true,"argumentBytes":2048,'
  target+="\"folds\":${FOLDS:-1},\"shaderClock\":$is_recent,"
  target+="\"floatAtomicAdd\":$is_recent,\"doubleAtomicAdd\":$has_fp64"
  if [[ $has_fp64 == false ]]; then
    target+=',"emulatesDoubles":true'
    options+=" -igc_opts 'EnableDPEmulation=1'"
  fi
  "$tree/libexec/chip/chip-kernels" "$scratch/code" "$scratch" "$target}" >"$scratch/kernels"

  # A file here, named by an image's hash, says that the image has been built before.
  local accepted image needs name log built=0 failed=0
  accepted=$tree/tests/cache/ocloc/$chip-$(stat -L --format=%s-%Y "$intel_gpu"/lib/libigc.so.?)
  mkdir -p "$accepted"
  while IFS=$'\t' read -r image needs name; do
    [[ $name =~ ${KERNELS:-.} ]] || continue
    if [[ $release == old && $needs == fp64-calls ]]; then
      echo "Skipping $name: the old driver cannot emulate math functions of doubles in calls"
      continue
    fi
    # ocloc succeeds in spite of some errors, such as a call to a function that it lacks.
    if [[ -z ${KERNELS:-} && -f $accepted/${image##*/} ]] || {
      log=$("${with_intel_gpu[@]}" "$intel_gpu/usr/bin/ocloc" compile -spirv_input -file "$image" \
        -device "$chip" -options "$options" -out_dir "$scratch/out" 2>&1) &&
        ! grep -qiE 'error|undefined' <<<"$log"
    }; then
      : >"$accepted/${image##*/}"
      built=$((built + 1))
    else
      printf 'Intel'\''s compiler rejects %s for %s:\n%s\n' "$name" "$chip" "$log"
      failed=1
    fi
  done <"$scratch/kernels"
  echo "$chip: $built kernels built"
  ((failed == 0)) || exit 1
}

"$tree/bin/hipcc" -std=c++20 -I"$root/tests" "$@" --cuda-device-only -c "$source" -o "$scratch/code"
for chip in $chips; do check "$chip"; done
