/* A program as one ships for ROCm: it queries the device, compiles a kernel, loads and launches it.
   It builds with AMD's headers and with CHIP's. */
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <stdio.h>

#define OK(call)                       \
  do {                                 \
    const int code = (call);           \
    if (code) {                        \
      printf("%s: %d\n", #call, code); \
      return 1;                        \
    }                                  \
  } while (0)

int main(void) {
  hipDeviceProp_t properties;
  OK(hipGetDeviceProperties(&properties, 0));

  const char* options[] = {"--offload-arch=gfx90a"};
  const char* name = NULL;
  hiprtcProgram program;
  size_t size = 0;
  OK(hiprtcCreateProgram(
      &program, "template <int N> __global__ void add(int* p) { *p = N + __popcll(__ballot(1)); }",
      "add.cu", 0, NULL, NULL));
  OK(hiprtcAddNameExpression(program, "add<10>"));
  OK(hiprtcCompileProgram(program, 1, options));
  OK(hiprtcGetLoweredName(program, "add<10>", &name));
  OK(hiprtcGetCodeSize(program, &size));
  char* image = (char*)malloc(size);
  OK(hiprtcGetCode(program, image));

  hipModule_t module;
  hipFunction_t kernel;
  void* out = NULL;
  void* arguments[] = {&out};
  int result = 0;
  OK(hipModuleLoadData(&module, image));
  OK(hipModuleGetFunction(&kernel, module, name));
  OK(hipMalloc(&out, sizeof result));
  OK(hipModuleLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, NULL, arguments, NULL));
  OK(hipMemcpy(&result, out, sizeof result, hipMemcpyDeviceToHost));
  printf("warp %d, managed %d, result %d\n", properties.warpSize, properties.managedMemory, result);
  free(image);
  return hiprtcDestroyProgram(&program);
}
