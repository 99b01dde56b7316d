#!/usr/bin/env bash
# Compressed device code loads. Damaged code, and AMD's, is refused with the reason.
source "$(dirname "$0")/../integration/common.sh"

cat >main.hip <<'EOF'
#include <hip/hip_runtime.h>
extern "C" __global__ void kernel(int* out) { *out = 42; }
// With a file, it launches the kernel in that: once loaded by name, and once from memory.
int main(int count, char** files) {
  static char image[100000];
  int* out;
  void* arguments[] = {&out};
  hipModule_t module;
  hipFunction_t function;
  if (hipMallocManaged(&out, sizeof *out)) return 1;
  for (int way = 0; way < count; ++way) {
    hipError_t code;
    *out = 0;
    if (count == 1) {
      code = hipLaunchKernel((void*)kernel, 1, 1, arguments, 0, nullptr);
    } else {
      fread(image, 1, sizeof image, fopen(files[1], "rb"));
      code = way ? hipModuleLoadData(&module, image) : hipModuleLoad(&module, files[1]);
      if (!code) code = hipModuleGetFunction(&function, module, "kernel");
      if (!code) code = hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0);
    }
    if (!code) code = hipDeviceSynchronize();
    printf("%s %d;", hipGetErrorName(code), *out);
  }
}
EOF
quietly "$hipcc" --offload-compress main.hip -o program
grep -q CCOB program || fail "the program's code is not compressed"
prints '^hipSuccess 42;$' ./program

echo 'extern "C" __global__ void kernel(int* out) { *out = 1000043; }' >module.hip
quietly "$hipcc" --genco module.hip -o plain.co
quietly "$hipcc" --genco --offload-compress module.hip -o compressed.co
for file in plain.co compressed.co; do
  prints '^(hipSuccess 1000043;){2}$' ./program "$file"
  head -c -24 "$file" >short.co
  prints '^(hipErrorInvalidImage 0;){2}$' ./program short.co
done
# Still valid SPIR-V, but with another number.
LC_ALL=C sed 's/\x6b\x42\x0f\x00/\x6c\x42\x0f\x00/' plain.co >changed.co
prints '^(hipErrorInvalidImage 0;){2}$' ./program changed.co

echo 'kernel void amd(global int* out) { *out = 1; }' >amd.cl
quietly "$clang" --no-default-config --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -c amd.cl -o amd.hsaco
quietly "$build/libexec/chip/clang-offload-bundler" -type=o -input=/dev/null -input=amd.hsaco \
  -targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx90a -output=amd.hipfb
quietly "$hipcc" --cuda-host-only -Xclang -fcuda-include-gpubinary -Xclang amd.hipfb -c main.hip
quietly "$hipcc" main.o -lamdhip64 -o amd_program
prints 'gfx90a; recompile.*hipErrorNoBinaryForGpu 0;$' ./amd_program
prints 'gfx90a; recompile.*(hipErrorNoBinaryForGpu 0;){2}$' ./program amd.hipfb
prints 'AMD machine code; recompile.*(hipErrorNoBinaryForGpu 0;){2}$' ./program amd.hsaco
