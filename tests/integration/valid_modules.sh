#!/usr/bin/env bash
# valid_modules.sh BUILD main|others
# The SPIR-V that the build made is valid and portable, as is what chip-jit makes of it.
source "$(dirname "$0")/common.sh"

case $2 in
  main) where=("$build/samples" "$build/tests/kernels") ;;
  others) where=("$build/tests" -samefile "$build/tests/kernels" -prune -o) ;;
esac

count=0
while IFS= read -r -d '' object; do
  grep -q 'chip version' "$object" || continue
  validate "$object"
  for module in images/*.spv; do
    unknown=$(spirv-dis "$module" | grep 'OpExtension ' |
      grep -vE 'SPV_KHR_no_integer_wrap_decoration|SPV_EXT_shader_atomic_float_add' || true)
    [[ -z $unknown ]] || fail "$object needs $unknown"
  done
  # The same code at the other level adds time and little else.
  if [[ $object != *_O0.o ]]; then
    # Without intrinsics, as spirv-val refuses the vectors of pointers that Intel's extension adds.
    validate "$object" '{"kind":"cpu","maskedAccesses":false,"blocks":{"inWarps":true}}'
    validate "$object" '{"kind":"intel-gpu","floatAtomicAdd":true,"doubleAtomicAdd":true}'
  fi
  rm -r images
  count=$((count + 1))
done < <(find "${where[@]}" -name '*.o' -not -path '*/CMakeFiles/*' -print0)
((count > 20)) || fail "only $count objects have device code"

# For a CPU driver that lacks LLVM's intrinsics.
validate "$build/lib/chip/probe.co" '{"kind":"cpu","maskedAccesses":false,"blocks":{"widthFactor":16}}'
! grep -q 'llvm\.' images/*.spv || fail "an intrinsic is left"
rm -r images

# Ordinary code keeps no generic pointer, even unoptimised.
quietly "$hipcc" -O0 -g -c "$project/samples/stencil.hip"
validate stencil.o
! spirv-dis images/*.spv | grep 'OpTypePointer Generic' || fail "a generic pointer is left"
