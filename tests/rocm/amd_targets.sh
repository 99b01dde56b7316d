#!/usr/bin/env bash
# A build that names an AMD chip has one identity, in every way of building.
source "$(dirname "$0")/../integration/common.sh"
unset HIP_PLATFORM HCC_AMDGPU_TARGET

cat >macros.hip <<'EOF'
#include <hip/hip_common.h>
#if defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_SPIRV__) && defined(__AMDGCN__)
identity amd __amdgcn_target_id__ __AMDGCN_WAVEFRONT_SIZE __gfx90a__ __GFX9__ __amdgcn_feature_xnack__ OWN;
#elif !defined(__HIP_PLATFORM_AMD__) && defined(__HIP_PLATFORM_SPIRV__) && !defined(__AMDGCN__)
identity spirv;
#endif
EOF
# is IDENTITY OPTION...
is() { prints "identity $1" "$hipcc" --cuda-device-only -E -P macros.hip "${@:2}"; }
is 'spirv;'
is 'spirv;' --offload-arch=sm_80,spirv64
is 'amd "gfx90a:sramecc\+:xnack-" 64 1 1 0 5;' --offload-arch=gfx90a:sramecc+:xnack- -Xarch_gfx90a -DOWN=5
is 'amd "gfx1100" 32 __gfx90a__ __GFX9__ [_a-z]* OWN;' --offload-arch={gfx90a,gfx1201,gfx1100} -Xarch_gfx90a -DOWN=5
is 'amd "gfx906" 64 __gfx90a__ 1' --amdgpu-target=gfx906,gfx1030 --no-offload-arch=gfx1030
is 'amd "gfx10-3-generic" 64' --offload-arch=gfx10-3-generic -mwavefrontsize64
is 'amd "gfx1030" 32' --offload-arch=native -D__HIP_PLATFORM_AMD__= -Werror
HIP_PLATFORM=amd HCC_AMDGPU_TARGET=gfx942 is 'amd "gfx942" 64'
prints 'identity spirv' "$build/bin/cucc" --cuda-device-only -E -P macros.hip --offload-arch=gfx90a
refuses 'gfx90 is not known' "$hipcc" --offload-arch=gfx90 -c macros.hip

prints '^gfx1030$' "$build/bin/rocm_agent_enumerator" -t GPU
HCC_AMDGPU_TARGET=gfx90a prints '^gfx90a$' "$build/bin/amdgpu-arch"
HIP_PLATFORM=amd prints '^amd.rocclr. -D__HIP_PLATFORM_AMD__ ' "$build/bin/hipconfig" -P -r -C

# It prints what the device reports, and then the width of a compiled kernel and of one from hiprtc.
cat >report.cpp <<'EOF'
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>
#include <vector>
static __global__ void width(int* out) { *out = __popcll(__ballot(1)); }
extern "C" int REPORT() {
  hipDeviceProp_t device;
  hiprtcProgram program;
  hipModule_t module;
  hipFunction_t kernel;
  size_t size;
  int attribute, *out, widths[2];
  if (hipGetDeviceProperties(&device, 0) || hipMalloc(&out, sizeof widths) ||
      hipDeviceGetAttribute(&attribute, hipDeviceAttributeWarpSize, 0) || attribute != device.warpSize ||
      hiprtcCreateProgram(&program, "extern \"C\" __global__ void k(int* out) { out[1] = warpSize; }",
                          "k", 0, nullptr, nullptr) ||
      hiprtcCompileProgram(program, 0, nullptr) || hiprtcGetCodeSize(program, &size))
    return 1;
  std::vector<char> code(size);
  void* arguments[] = {&out};
  width<<<1, 128>>>(out);
  if (hiprtcGetCode(program, code.data()) || hipModuleLoadData(&module, code.data()) ||
      hipModuleGetFunction(&kernel, module, "k") ||
      hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr) ||
      hipMemcpy(widths, out, sizeof widths, hipMemcpyDeviceToHost))
    return 1;
  return printf("%s %d.%d %d %d %d;", device.gcnArchName, device.major, device.minor, attribute, widths[0], widths[1]) < 0;
}
EOF
cat >host.c <<'EOF'
#include <hip/hip_runtime_api.h>
#include <stdio.h>
int wide(void), narrow(void), plain(void);
int main(void) {
  hipDeviceProp_t device;
  return wide() || narrow() || plain() || hipGetDeviceProperties(&device, 0) || puts(device.gcnArchName) < 0;
}
EOF
quietly "$hipcc" -O1 -fPIC -c report.cpp -DREPORT=wide --offload-arch=gfx942:xnack- -o wide.o
quietly "$hipcc" -O1 -fPIC -c report.cpp -DREPORT=plain -o plain.o
for name in wide plain; do quietly "$hipcc" -shared $name.o -o lib$name.so; done

# Through the CMake package, with Clang itself.
cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.21)
project(Narrow LANGUAGES CXX)
find_package(hip CONFIG REQUIRED)
if(NOT HIP_PLATFORM STREQUAL amd)
  message(FATAL_ERROR "The platform is ${HIP_PLATFORM}")
endif()
add_library(narrow STATIC report.cpp)
target_compile_options(narrow PRIVATE -fPIC -DREPORT=narrow)
target_link_libraries(narrow PRIVATE hip::device)
EOF
prints '' cmake -G Ninja -S . -B out "-DCMAKE_PREFIX_PATH=$build" "-DCMAKE_CXX_COMPILER=${clang%/*}/clang++" '-DGPU_TARGETS=gfx90a;gfx1100'
prints '' cmake --build out
quietly "$hipcc" -shared -Wl,--whole-archive out/libnarrow.a -Wl,--no-whole-archive -o libnarrow.so

# Each shared library sees its own chip. Files that are linked together see the narrow one.
native='(spirv64|sm_[0-9]+) [0-9.]+ 32 32 32'
quietly "$hipcc" host.c -L. -lnarrow -lwide -lplain -o apart
LD_LIBRARY_PATH=.:${LD_LIBRARY_PATH:-} prints "^gfx942:xnack- 9.4 64 64 64;gfx1100 11.0 32 32 32;$native;gfx" ./apart
quietly "$hipcc" host.c wide.o plain.o out/libnarrow.a -o together
prints 'gfx1100 and for gfx942:xnack- are linked together.*gfx1100 11.0 32 64 32;(gfx1100 11.0 32 32 32;){2}gfx1100$' ./together

# A template has an instance for each width. The HIP language takes a target's own architecture.
mkdir language && cd language
cat >width.h <<'END'
#include <hip/hip_runtime.h>
template <class T>
__global__ void count(T* out) { *out = __popcll(__ballot(1)); }
static int width() {
  int* out;
  return hipHostMalloc(&out, 4) || (count<<<1, 64>>>(out), hipDeviceSynchronize()) ? 0 : *out;
}
END
echo 'int wide() { return width(); }' | cat width.h - >wide.hip
cat width.h - >main.hip <<'END'
int wide(); int main() { printf("%d %d\n", width(), wide()); }
END
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(Widths LANGUAGES HIP)
add_library(wide STATIC wide.hip)
add_executable(widths main.hip)
set_target_properties(widths PROPERTIES HIP_ARCHITECTURES gfx1100)
target_link_libraries(widths wide)
END
PATH=$build/bin:$PATH prints '' cmake -G Ninja -S . -B out -DCMAKE_HIP_ARCHITECTURES=gfx90a
prints '' cmake --build out
prints '^32 64$' out/widths
