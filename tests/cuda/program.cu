// A CUDA program that names nothing of HIP's. Like many, it counts on nvcc for cuda_runtime.h.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cuda.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_profiler_api.h>
#include <math_constants.h>
#include <nvrtc.h>

#include <string>

#define EXPECT(condition) \
  if (!(condition)) return printf("FAIL line %d\n", __LINE__), 1
#define OK(call) EXPECT(int(call) == 0)

#if !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__) || !defined(__cuda_cuda_h__)
#error the helpers of CUDA programs look for these
#endif

namespace cg = cooperative_groups;

__constant__ float scale;

__global__ void sum(const __half* values, float* total) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const float part = cg::reduce(warp, __half2float(values[threadIdx.x]), cg::plus<float>());
  if (warp.thread_rank() == 0) atomicAdd(total, part * scale);
}

template <class Function>
__global__ void store(int* out, Function function) {
  const int value = function(threadIdx.x);
  if (threadIdx.x == 0) *out = value;
}

__host__ __device__ int architecture() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return 0;
#endif
}

// CUDA lacks these, so programs bring their own. Each here differs from HIP's, to show which ran.
__device__ void operator+=(float2& a, float2 b) { a.x += b.y; }
__device__ float atomicMax(float* address, float value) { return atomicAdd(address, value); }

__global__ void useOwnFunctions(const __grid_constant__ float2 step, float* out) {
  float2 sum = make_float2(100, 0);
  sum += step;
  atomicMax(out, sum.x + float(__nv_fp8_e4m3(17.0f)));
}

int checkOwnFunctions() {
  float *host, *device;
  OK(cudaHostAlloc(&host, sizeof *host, cudaHostAllocMapped));
  OK(cudaHostGetDevicePointer(&device, host, 0));
  *host = 1000;
  OK(cudaProfilerStart());
  useOwnFunctions<<<1, 1>>>(make_float2(1, 2), device);
  OK(cudaDeviceSynchronize());
  OK(cudaProfilerStop());
  EXPECT(*host == 1118);
  return 0;
}

int checkRuntime() {
  cudaDeviceProp properties;
  int multiprocessors = 0;
  OK(cudaGetDeviceProperties(&properties, 0));
  OK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  EXPECT(multiprocessors == properties.multiProcessorCount);

  __half* values;
  float* total;
  const float two = 2;
  OK(cudaMallocHost(&values, 64 * sizeof *values));
  OK(cudaMallocManaged(&total, sizeof *total));
  OK(cudaMemcpyToSymbol(scale, &two, sizeof two));
  for (int i = 0; i < 64; ++i) values[i] = __float2half(i);

  cudaStream_t stream;
  cudaEvent_t done;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cudaEventCreate(&done, cudaEventDisableTiming));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaMemsetAsync(total, 0, sizeof *total, stream));
  sum<<<1, 64, 0, stream>>>(values, total);
  void* arguments[] = {&values, &total};
  OK(cudaLaunchKernel(sum, 1, 32, arguments, 0, stream));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaEventRecord(done, stream));
  OK(cudaEventSynchronize(done));
  EXPECT(*total == 63 * 64 + 31 * 32);
  OK(cudaFreeHost(values));

  const cudaError_t cudaError = cudaSetDevice(-1);
  EXPECT(cudaError == cudaErrorInvalidDevice && cudaGetLastError() == cudaError);
  return 0;
}

int checkLanguage(int* out) {
  store<<<1, 32>>>(out, [] __device__(int lane) {
    const nv_bfloat16 three = __float2bfloat16(CUDART_PI_F);
    const unsigned odd = __ballot_sync(0xffffffff, lane % 2);
    return architecture() * 1000 + __popc(odd) * 10 + int(__bfloat162float(three)) +
           int(cuCabsf(make_cuComplex(3, 4))) + __shfl_down_sync(0xffffffff, lane, 1);
  });
  OK(cudaDeviceSynchronize());
  EXPECT(*out == 800169 && architecture() == 0 && __CUDACC__);
  return 0;
}

int checkDriver(int* out) {
  nvrtcProgram program;
  const char* options[] = {"--gpu-architecture=compute_80", "--use_fast_math"};
  size_t size = 0;
  OK(nvrtcCreateProgram(&program, "extern \"C\" __global__ void five(int* p) { *p = 5; }",
                        "five.cu", 0, nullptr, nullptr));
  OK(nvrtcCompileProgram(program, 2, options));
  char log = 'x';
  OK(nvrtcGetProgramLogSize(program, &size));
  EXPECT(size == 1 && nvrtcGetProgramLog(program, &log) == NVRTC_SUCCESS && log == '\0');
  OK(nvrtcGetPTXSize(program, &size));
  std::string image(size, '\0');
  OK(nvrtcGetPTX(program, image.data()));

  CUmodule module;
  CUfunction five;
  void* arguments[] = {&out};
  EXPECT(cuInit(0) == CUDA_SUCCESS);
  OK(cuModuleLoadData(&module, image.data()));
  OK(cuModuleGetFunction(&five, module, "five"));
  OK(cuLaunchKernel(five, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  OK(cuCtxSynchronize());
  EXPECT(*out == 5);
  return 0;
}

int main() {
  int* out;
  OK(cudaMallocManaged(&out, sizeof *out));
  if (checkRuntime() || checkOwnFunctions() || checkLanguage(out) || checkDriver(out)) return 1;
  puts("PASS");
}
