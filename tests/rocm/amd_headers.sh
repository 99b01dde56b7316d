#!/usr/bin/env bash
# amd_headers.sh BUILD AMD-HEADERS: our constants and struct layouts are those of AMD's headers.
source "$(dirname "$0")/../integration/common.sh"
amd=$2
[[ -d $amd ]] || skip "AMD's headers are not in $amd; on Debian 12, scripts/setup --tests gets them"
export LC_ALL=C

# facts HEADERS [OPTION...]: a line "NAME VALUE" for each numeric macro, enumerator, size and offset.
facts() {
  local compile=("$clang" --driver-mode=gcc -D__HIP_PLATFORM_AMD__ -isystem "$1" "${@:2}")
  printf '#include <hip/%s.h>\n' hip_runtime_api library_types hiprtc >probe.c
  "${compile[@]}" -dM -E probe.c |
    awk '$2 ~ /^(hip|HIP)[A-Za-z0-9_]*$/ && NF == 3 && $3 ~ /^\(?-?[0-9][0-9A-Fa-fxXuU]*\)?$/ {
      print "enum : long { macro_" $2 " = " $2 " };" }' >macros.h
  echo '#include "macros.h"' >>probe.c
  "${compile[@]}" -g -fno-eliminate-unused-debug-types -c probe.c
  llvm-dwarfdump probe.o | awk -f "$project/tests/rocm/layouts.awk" | sed 's/^macro_//' |
    grep -E '^(hip|HIP|texture|surface|dim3)' | sort -u
}

facts "$amd" >theirs
facts "$build/include" -include hip/hip_deprecated.h >ours
changes=/dev/null
if grep -qx 'HIP_VERSION_MAJOR 5' theirs; then
  sed -i 's/^hipDeviceProp_t\b/hipDeviceProp_tR0000/' theirs
  changes=$project/tests/rocm/changed_in_hip_6.txt
fi
# The image sizes are of AMD's hardware, and we have one node type from a later release.
sort theirs | grep -vE '^(HIP_VERSION|HIP_(IMAGE|SAMPLER)_OBJECT_SIZE|hipGraphNodeTypeCount)' |
  grep -vEf <(sed -n 's/^[^#]/^&/p' "$changes") >compared

(($(wc -l <compared) > 800)) || fail "only $(wc -l <compared) facts were read"
differences=$(comm -23 compared ours | join -a 1 -e none -o 0,1.2,2.2 - ours)
[[ -z $differences ]] || fail "these differ (name, AMD's, ours):"$'\n'"$differences"
echo "$(wc -l <compared) facts agree"
