// Both launch forms, every index, and arguments of every shape.
#include "check.h"

struct Place {
  unsigned thread[3], block[3], threads[3], blocks[3];
};

__global__ void whereAmI(Place* out) {
  const dim3 t = threadIdx, b = blockIdx;
  const unsigned block = (b.z * gridDim.y + b.y) * gridDim.x + b.x;
  const unsigned thread = (t.z * blockDim.y + t.y) * blockDim.x + t.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] = {
      {hipThreadIdx_x, t.y, t.z},
      {hipBlockIdx_x, b.y, b.z},
      {blockDim.x, blockDim.y, blockDim.z},
      {gridDim.x, gridDim.y, gridDim.z}};
}

void testIndices() {
  const unsigned threads[] = {5, 3, 2}, blocks[] = {2, 4, 3};
  const auto places = results(30 * 24, whereAmI, {2, 4, 3}, {5, 3, 2});
  for (unsigned i = 0; i < places.size(); ++i) {
    for (unsigned axis = 0, thread = i % 30, block = i / 30; axis < 3; ++axis) {
      EXPECT(places[i].thread[axis] == thread % threads[axis]);
      EXPECT(places[i].block[axis] == block % blocks[axis]);
      EXPECT(places[i].threads[axis] == threads[axis] && places[i].blocks[axis] == blocks[axis]);
      thread /= threads[axis];
      block /= blocks[axis];
    }
  }
}

__global__ void markBlocks(unsigned* out) { out[blockIdx.x] = blockIdx.x ^ gridDim.x; }

void testLongGrid() {
  const unsigned blocks = 200000;
  const auto marks = results(blocks, markBlocks, blocks, 1);
  for (unsigned i = 0; i < blocks; ++i) EXPECT(marks[i] == (i ^ blocks));
}

template <class T, int Factor, class Operation>
__global__ void apply(T* values, Operation operation) {
  values[threadIdx.x] = operation(values[threadIdx.x]) * Factor;
}

namespace {
__global__ void negate(int* values) { values[threadIdx.x] *= -1; }
}  // namespace

// Named like one of OpenCL's built-ins.
extern "C" __global__ void dot(int* values) { ++values[threadIdx.x]; }

void testLaunchForms() {
  int* values = upload(std::vector<int>{1, 2, 3});
  const int* offsets = upload(std::vector<int>{10, 20, 30});
  const short bias = 4;
  const auto add = [=] __device__(int value) { return value + offsets[threadIdx.x] + bias; };
  apply<int, 2><<<1, 3>>>(values, add);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(apply<int, 3>), 1, 3, 0, 0, values, add);
  hipLaunchKernelGGL(negate, dim3(1), dim3(2), 0, nullptr, values);
  dot<<<1, 1>>>(values);
  EXPECT(download(values, 3) == (std::vector<int>{-131, -228, 324}));
}

struct Odd {
  char bytes[3];
};
struct __attribute__((packed)) Packed {
  char tag;
  int value;
};
struct alignas(64) Aligned {
  int value;
};
struct Nested {
  struct {
    const int* pointer;
    float scale;
  } parts[2];
};
enum class Small : unsigned char { One = 1, Last = 255 };
using Triple = int __attribute__((ext_vector_type(3)));

__global__ void takeShapes(long* out, Odd odd, bool flag, Packed packed, Aligned aligned,
                           Small small, float4 vector, Nested nested, Triple triple,
                           const int* unused) {
  *out++ = odd.bytes[0] + odd.bytes[2];
  *out++ = flag;
  *out++ = packed.tag + packed.value;
  *out++ = aligned.value + reinterpret_cast<size_t>(&aligned) % 64;
  *out++ = static_cast<int>(small);
  *out++ = static_cast<long>(vector.x + vector.w);
  *out++ = static_cast<long>(*nested.parts[flag].pointer * nested.parts[flag].scale);
  *out++ = triple.x * triple.z;
  *out++ = unused == nullptr;
}

void testArgumentShapes() {
  const int* seven = upload(std::vector<int>{7});
  const auto got = results(9, takeShapes, 1, 1, {{1, 2, 3}}, true, {5, 100000}, {77}, Small::Last,
                           {1, 2, 3, 4}, {{{nullptr, 0}, {seven, 3}}}, Triple{2, 3, 4}, nullptr);
  EXPECT(got == (std::vector<long>{4, 1, 100005, 77, 255, 5, 21, 8, 1}));
}

struct Huge {
  int values[2000];
};

__global__ void takeHuge(int* out, Huge first, Huge second) {
  out[threadIdx.x] = first.values[threadIdx.x * 19] - second.values[1999 - threadIdx.x];
}

void testHugeArguments() {
  Huge first, second;
  for (int i = 0; i < 2000; ++i) first.values[i] = 3 * (second.values[i] = i);
  const auto got = results(100, takeHuge, 1, 100, first, second);
  for (int i = 0; i < 100; ++i) EXPECT(got[i] == 57 * i - (1999 - i));
}

__global__ void __launch_bounds__(64, 2) bounded(int* out) {
  out[threadIdx.y * 8 + threadIdx.x] = 1;
}

void testLaunchBounds() {
  EXPECT(results(64, bounded, 1, {8, 8}) == std::vector<int>(64, 1));
  bounded<<<1, dim3(8, 9)>>>(nullptr);
  EXPECT(hipGetLastError() != hipSuccess);
}

int main() {
  testIndices();
  testLongGrid();
  testLaunchForms();
  testArgumentShapes();
  testHugeArguments();
  testLaunchBounds();
  return pass();
}
