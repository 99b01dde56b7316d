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

# One command compiles and links, whatever else it is given. Each file has its own variables and
# kernels under the same names, and its kernels use them before its host code does.
cat >local.h <<'EOF'
#include <hip/hip_runtime.h>
__device__ int twice(int x);
static __device__ int plain;
static __constant__ int constant[2];
static __managed__ int managed = ID;
inline __managed__ int total;
namespace {
__device__ int unnamed = 1;
template <class T>
__device__ T ofType;
__global__ void sum() { managed += twice(plain) + constant[1] + unnamed + ofType<int>; }
}
static __global__ void addToTotal() { total += managed; }
static int run() {
  const int values[] = {ID, ID};
  const bool failed = hipMemcpyToSymbol(plain, values, 4) || hipMemcpyToSymbol(constant, values, 8) ||
                      hipMemcpyToSymbol(unnamed, values, 4) || hipMemcpyToSymbol(ofType<int>, values, 4);
  sum<<<1, 1>>>();
  addToTotal<<<1, 1>>>();
  const int* both[] = {&managed, &total};
  return failed || hipDeviceSynchronize() ? -1 : *both[0] + *both[1];
}
EOF
printf '#define ID 1\n#include "local.h"\nint first() { return run(); }\n' >first.hip
printf '#define ID 100\n#include "local.h"\nint second() { return run(); }\n' >second.cpp
cat >both.cpp <<'EOF'
#include <cstdio>
int first(), second();
int main() { std::printf("%d ", first()), std::printf("%d\n", second()); }
EOF
quietly "$clang" --driver-mode=g++ -c both.cpp
quietly "$hipcc" -fgpu-rdc -O0 first.hip second.cpp both.o lib/libparts.a -o one_command
prints '^12 1206$' ./one_command
quietly "$hipcc" -fgpu-rdc -fPIC -shared first.hip second.cpp twice.hip -o libboth.so
quietly "$hipcc" both.o -L. -lboth "-Wl,-rpath,$PWD" -o from_shared
prints '^12 1206$' ./from_shared
quietly "$hipcc" -fgpu-rdc --genco first.hip second.cpp twice.o -o both.co
validate both.co
[[ $("$build/libexec/chip/chip-kernels" both.co images | wc -l) == 4 ]] || fail 'both.co lacks kernels'
