// Runs a function for each index: as a kernel under hipcc and nvcc, and otherwise as an OpenMP
// loop.
#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <stdexcept>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#define API(name) hip##name
#elif defined(__CUDACC__)
#define API(name) cuda##name
#endif

namespace bench::plain {

#ifdef API

#define BODY __host__ __device__ inline
#define LAMBDA [=] __device__

template <auto body, class... Arguments>
__global__ void inRow(int count, Arguments... arguments) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) body(i, arguments...);
}

template <auto body, class... Arguments>
__global__ void inStrides(int count, Arguments... arguments) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    body(i, arguments...);
}

template <auto body, class... Arguments>
__global__ void inPlane(int width, int height, Arguments... arguments) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) body(x, y, arguments...);
}

template <class Functor>
__global__ void inRange(size_t count, Functor functor) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) functor(i);
}

template <class Functor>
void parallelFor(size_t count, Functor functor) {
  inRange<<<(count + 255) / 256, 256>>>(count, functor);
}

template <auto body, class... Arguments>
void forEach(int count, Arguments... arguments) {
  inRow<body><<<(count + 255) / 256, 256>>>(count, arguments...);
}

template <auto body, class... Arguments>
void forEachByStrides(int count, Arguments... arguments) {
  inStrides<body><<<1024, 256>>>(count, arguments...);
}

template <auto body, class... Arguments>
void forEachPixel(int width, int height, Arguments... arguments) {
  const dim3 blocks((width + 15) / 16, (height + 15) / 16);
  inPlane<body><<<blocks, dim3(16, 16)>>>(width, height, arguments...);
}

inline void check(API(Error_t) error) {
  if (error != API(Success)) throw std::runtime_error(API(GetErrorName)(error));
}

inline void* allocate(size_t bytes) {
  void* memory = nullptr;
  check(API(Malloc)(&memory, bytes));
  return memory;
}

inline void release(void* memory) { (void)API(Free)(memory); }
inline void clear(void* memory, size_t bytes) { check(API(Memset)(memory, 0, bytes)); }

inline void fetch(void* to, const void* from, size_t bytes) {
  check(API(Memcpy)(to, from, bytes, API(MemcpyDeviceToHost)));
}

inline void wait() {
  check(API(GetLastError)());
  check(API(DeviceSynchronize)());
}

#else

#define BODY inline
#define LAMBDA [=]

// Arguments come by value, as a kernel's do, so that no store can be taken to change them.
template <auto body, class... Arguments>
void shareRow(int count, Arguments... arguments) {
#pragma omp for nowait
  for (int i = 0; i < count; ++i) body(i, arguments...);
}

template <auto body, class... Arguments>
void sharePlane(int width, int height, Arguments... arguments) {
#pragma omp for nowait
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) body(x, y, arguments...);
}

template <class Functor>
void parallelFor(size_t count, Functor functor) {
#pragma omp parallel for firstprivate(functor)
  for (size_t i = 0; i < count; ++i) functor(i);
}

template <auto body, class... Arguments>
void forEach(int count, Arguments... arguments) {
#pragma omp parallel
  shareRow<body>(count, arguments...);
}

template <auto body, class... Arguments>
void forEachByStrides(int count, Arguments... arguments) {
  forEach<body>(count, arguments...);
}

template <auto body, class... Arguments>
void forEachPixel(int width, int height, Arguments... arguments) {
#pragma omp parallel
  sharePlane<body>(width, height, arguments...);
}

// In huge pages, as CHIP's memory is on a CPU.
inline void* allocate(size_t bytes) {
  constexpr size_t kHugePage = 2 << 20;
  bytes = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  void* memory = std::aligned_alloc(kHugePage, bytes);
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

inline void release(void* memory) { std::free(memory); }
inline void clear(void* memory, size_t bytes) { std::memset(memory, 0, bytes); }
inline void fetch(void* to, const void* from, size_t bytes) { std::memcpy(to, from, bytes); }
inline void wait() {}

#endif

}  // namespace bench::plain
