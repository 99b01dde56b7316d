#!/usr/bin/env bash
# with_sycl.sh BUILD LEVEL_ZERO_INCLUDE: builds the SYCL sample as docs/interop.md does, and runs it.
source "$(dirname "$0")/../integration/common.sh"

# shellcheck disable=SC2016 # that shell expands it
bash -ec 'source "$0"; install_environment sycl' "$project/scripts/common.sh" ||
  skip "Intel's SYCL compiler could not be had from conda-forge, for the reason above"
sycl=$project/.env/sycl
sample=$project/samples/interop/sycl

quietly "$hipcc" -c "$sample/kernels.hip"
quietly "$sycl/bin/icpx" -fsycl -Wall -Wextra -I"$build/include" -idirafter "$2" "$sample/main.cpp" \
  kernels.o -L"$build/lib" -lCHIP -Wl,-rpath,"$build/lib:$sycl/lib" -o with_sycl
prints "SYCL on HIP's stream: .*PASS\$" ./with_sycl lend
prints "HIP on SYCL's queue: .*PASS\$" ./with_sycl adopt
