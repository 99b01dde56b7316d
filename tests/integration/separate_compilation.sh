#!/usr/bin/env bash
# -fgpu-rdc, with device code in objects and in static libraries.
source "$(dirname "$0")/common.sh"

cat >shared.h <<'EOF'
extern __device__ int base;
__device__ int twice(int x);
__device__ int onlyOnDevice();
EOF
echo '#include "shared.h"' | tee main.hip other.hip >twice.hip
write_kernel_source main.hip compute 'base = twice(base) + onlyOnDevice()'
printf '%s\n' 'extern "C" int other(); int main() { compute(); printf("%d\n", other()); }' >>main.hip
write_kernel_source other.hip other 'base + 1000'
echo '__device__ int base = 20; __device__ int twice(int x) { return 2 * x; }' >>twice.hip
echo '__device__ int onlyOnDevice() { return 3; }' >device_only.hip
# The linker must leave this member's host code out.
echo 'void undefined(); void unneeded() { undefined(); }' >unneeded.hip

mkdir lib
for level in -O0 -O3; do
  quietly "$hipcc" -fgpu-rdc "$level" -c main.hip other.hip twice.hip device_only.hip unneeded.hip
  llvm-ar rc lib/libparts.a other.o twice.o unneeded.o
  llvm-ar rc libdevice.a device_only.o

  quietly "$hipcc" -fgpu-rdc --hip-link main.o other.o twice.o device_only.o -o from_objects
  quietly "$hipcc" -fgpu-rdc main.o -Llib -lparts libdevice.a -lparts --offload-arch=sm_90 -o from_libraries
  for program in from_objects from_libraries; do
    validate "$program"
    prints '^1043$' "./$program"
  done
done
refuses 'onlyOnDevice\(\) has no definition' "$hipcc" -fgpu-rdc main.o lib/libparts.a

# However a library is named, its device code is found.
finds_device_code() { prints ' .*/0\.o' env HIPCC_VERBOSE=1 "$hipcc" -### main.o "$@"; }
LIBRARY_PATH=/nowhere:$PWD/lib finds_device_code -lparts
finds_device_code -Wl,--whole-archive,lib/libparts.a,--no-whole-archive
finds_device_code -Xlinker lib/libparts.a
touch lib/libparts.so
finds_device_code -Llib -Wl,-Bstatic -lparts -Wl,-Bdynamic

refuses 'undefined.*compiled_with_fgpu_rdc.so_link_with_hipcc' \
  "$clang" --driver-mode=g++ main.o other.o "$build/lib/libCHIP.so"
