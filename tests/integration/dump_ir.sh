#!/usr/bin/env bash
# CHIP_DUMP_IR shows every pass, at compile time and at first launch, whatever the cache holds.
source "$(dirname "$0")/common.sh"

export CHIP_CACHE_DIR=$scratch/cache

# has_dumps FOLDER SUBJECT PASS: one run of the pipeline left a file for each line of its times,
# numbered from the input on, and one of them is PASS's. Sets `prefix` to their common start.
has_dumps() {
  local times=("$1"/*"$2"*-times.txt) count=0 number
  [[ ${#times[@]} == 1 && -f ${times[0]} ]] || fail "$1 has no single times file for $2"
  prefix=${times[0]%-times.txt}
  while read -r number _; do
    ((10#$number == count++)) || fail "${times[0]} skips a number"
    [[ -s $(echo "$prefix-$number"-*.ll) ]] || fail "$prefix has no dump $number"
  done <"${times[0]}"
  [[ -f $prefix-000-input.ll ]] || fail "$prefix has no input"
  grep -qE "^[0-9]{3} +[0-9.]+ ms +[0-9]+ instructions  $3$" "${times[0]}" || fail "$3 is not timed"
}

# reruns PASS: on the dump before PASS's, with the options in its first line, chip-opt gives PASS's.
reruns() {
  local after=("$prefix"-*-"$1".ll) before number options=()
  number=${after[0]#"$prefix-"}
  before=$(echo "$prefix-$(printf %03d $((10#${number%%-*} - 1)))"-*.ll)
  mapfile -t options < <(sed -n '1s/^; --/--/p' "$before" | xargs -r -n1)
  "$build/libexec/chip/chip-opt" "-passes=$1" "${options[@]}" "$before" >rerun.ll
  diff <(without_comments "${after[0]}") <(without_comments rerun.ll) || fail "$1 reruns differently"
}
without_comments() { sed -e '/^;/d' -e 's/ *; preds = .*//' "$1"; }

write_kernel_source main.hip compute '__shfl(threadIdx.x + 42, 0)'
printf '%s\n' 'int main() { printf("%d\n", compute()); }' >>main.hip
CHIP_DUMP_IR="compile time/ir" quietly "$hipcc" main.hip -o program
has_dumps "compile time/ir" main.hip chip-lower-intrinsics
reruns chip-lower-intrinsics

# Sources of one name do not overwrite each other's dumps.
mkdir other
cp main.hip other
CHIP_DUMP_IR="compile time/ir" quietly "$hipcc" -c other/main.hip
inputs=("compile time/ir"/main.hip-*-input.ll)
[[ ${#inputs[@]} == 2 ]] || fail "two sources left ${#inputs[@]} inputs"

prints '^42$' ./program
[[ -n $(ls -A cache) ]] || fail "the cache is not warm"
CHIP_DUMP_IR="first launch" prints '^42$' ./program
has_dumps "first launch" kernel chip-spill-arguments
reruns chip-spill-arguments

cat >rtc.cpp <<'EOF'
#include <hip/hiprtc.h>
int main() {
  hiprtcProgram program;
  hiprtcCreateProgram(&program, "__global__ void k(int* p) { *p = 1; }", "made.hip", 0, 0, 0);
  return hiprtcCompileProgram(program, 0, nullptr);
}
EOF
quietly "$hipcc" rtc.cpp -o rtc
quietly ./rtc
CHIP_DUMP_IR="run time" quietly ./rtc
has_dumps "run time" made.hip chip-describe-kernels

touch file
CHIP_DUMP_IR=file/ir refuses 'CHIP_DUMP_IR: cannot make' "$hipcc" -c main.hip
