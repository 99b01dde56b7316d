#!/usr/bin/env bash
# A kernel that Intel's compiler built under one setting does not serve under another:
#   compiler_settings.sh PRODUCT_PROGRAM
set -euo pipefail
XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
trap 'rm -rf "$XDG_CACHE_HOME"' EXIT

on=$(dirname "$0")/../../scripts/on
for backend in level0 opencl; do
  export CHIP_BE=$backend
  "$on" bmg-capture "$1" cached-kernel 0
  "$on" bmg-capture "$1" cached-kernel 1
  IGC_EmulationFunctionControl=1 "$on" bmg-capture "$1" cached-kernel 0
done
