#!/usr/bin/env bash
# The plugins need no hipcc: these are the options that CMake gives Clang.
source "$(dirname "$0")/common.sh"

write_kernel_source main.hip compute 'lroundf(sinf(threadIdx.x + 1.0f) * 1000) + __shfl(1000, 0)'
printf '%s\n' 'int main() { printf("%d\n", compute()); }' >>main.hip

compile=("$clang" --driver-mode=g++ --offload=spirv64 "--hip-path=$build" -nogpulib -nohipwrapperinc
  -Wno-unused-command-line-argument -include "$build/include/hip/spirv_fixups.h" -g -x hip -c main.hip)
if compgen -G "$build/libexec/chip/wrappers/llvm-spirv-*" >/dev/null; then
  compile+=("-B$build/libexec/chip/wrappers")
fi
refuses '-fplugin=.*/frontend.so' "${compile[@]}"

for level in -O0 -O2; do
  quietly "${compile[@]}" "-fplugin=$build/lib/chip/frontend.so" "$level"
  quietly "$clang" --driver-mode=g++ main.o "$build/lib/libCHIP.so" "-Wl,-rpath,$build/lib" -o program
  validate program
  prints '^1841$' ./program
done
