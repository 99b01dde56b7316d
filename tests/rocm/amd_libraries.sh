#!/usr/bin/env bash
# amd_libraries.sh BUILD AMD-LIBRARIES AMD-HEADERS: what is linked against AMD's libraries runs on ours.
source "$(dirname "$0")/../integration/common.sh"
amd=$2
[[ -d $amd ]] || skip "AMD's libraries are not in $amd; scripts/setup --tests installs them"

functions() { llvm-nm -D --defined-only "$1" | awk '$2 != "A" { print $3 }' | LC_ALL=C sort; }
missing() { LC_ALL=C comm -23 <(functions "$amd/$1") <(functions "$build/lib/$2"); }

(($(functions "$amd/libamdhip64.so.6" | wc -l) >= 482)) || fail "cannot read AMD's library"
quietly missing libamdhip64.so.6 libamdhip64.so.6
quietly missing libhiprtc.so.6 libhiprtc.so.6
quietly missing libhiprtc.so.6 libhiprtc.so.7
[[ $(missing libamdhip64.so.6 libamdhip64.so.7) == "$(functions "$amd/libamdhip64.so.6" | grep ^hiprtc)" ]] ||
  fail "version 7 should lack hiprtc, and nothing else"
for library in lib{amdhip64,hiprtc}.so.{6,7}; do
  prints "soname: \[$library\]" llvm-readelf -d "$build/lib/$library"
done

# run_linked HEADERS LIBRARY...: bare Clang adds no path to CHIP, and AMD's dependencies are absent.
run_linked() {
  prints '' "$clang" --driver-mode=gcc -D__HIP_PLATFORM_AMD__ -isystem "$1" \
    "$project/tests/rocm/host_program.c" "-L$amd" "${@:2}" -Wl,--allow-shlib-undefined -o program
  prints 'libamdhip64.so.6.*hip_4.2' llvm-readelf --version-info program
  refuses 'cannot open shared object file' env "LD_LIBRARY_PATH=$amd" ./program
  prints '^warp 32, managed 1, result 42$' env "LD_LIBRARY_PATH=$build/lib:${LD_LIBRARY_PATH:-}" ./program
}
run_linked "$build/include" -lhiprtc -lamdhip64
# These are older: they have the first hipDeviceProp_t, and hiprtc was then in libamdhip64.
if [[ -d $3 ]]; then run_linked "$3" -lamdhip64; fi
