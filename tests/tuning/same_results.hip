// Kernels of the kinds that tuning changes most, launched with changing, unaligned and overlapping
// arguments. It prints a hash of each result, which must not depend on CHIP_TUNE.
#include <cstdint>

#include "tuning/buffers.h"

namespace {

template <class T>
__global__ void scale(T* out, const T* in, int n, int k) {
  if (const int i = threadX(); i < n) out[i] = T(in[i] * T(3) + T(k));
}

__global__ void gridStride(float* out, const float* in, int n, int k) {
  for (size_t i = threadX(); i < size_t(n); i += size_t{gridDim.x} * blockDim.x / (k % 2 + 1) * 2)
    atomicMax(reinterpret_cast<int*>(out + i), int(in[i] * 100) + 0x40000000);
}

__global__ void addBias(float* out, const float* in, int n, int k) {
  for (int i = threadX(); i < n; i += int(gridDim.x * blockDim.x))
    out[i] = in[i] * in[n + i / (k + 1)] + in[n + i % (k + 1)];
}

__global__ void branchOnData(float* out, const float* in, int n, int k) {
  const int i = threadX();
  if (i >= n) return;
  float x = in[i];
  if (x > 0.5f) {
    out[i] = x;
    for (int step = 0; step < k && x < 9; ++step) x *= 1.7f;
  } else if (x < 0.1f) {
    return;
  }
  out[n + i] = x;
}

// With out == in, each term sees the sum so far.
__global__ void accumulate(float* out, const float* in, int n, int k) {
  const int i = threadX();
  if (i >= n) return;
  for (int step = 0; step < k; ++step) out[i] += in[i] * 0.25f;
}

__global__ void privateTable(float* out, const float* in, int n, int k) {
  const int i = threadX();
  if (i >= n) return;
  float table[5] = {};
  for (int step = 0; step < k; ++step) table[(i + step * step) % 5] += in[i];
  out[i] = table[i % 5] - table[k % 5];
}

// A compiler that folded these would round them in another way.
__global__ void constantMath(float* out, const float* in, int n, int k) {
  const int i = threadX();
  if (i >= n) return;
  float sum = powf(in[i], float(k)) + __sinf(float(k)) + rsqrtf(float(blockDim.x + k));
  for (int step = 0; step < k % 7; ++step)
    sum += __expf(0.37f * float(step)) + tanf(float(n + step));
  out[i] = sum + logf(float(gridDim.x + threadIdx.y));
}

// With no terms it is a NaN, whose bits are the device's choice.
__global__ void mean(float* out, const float* in, int n, int k) {
  const int i = threadX();
  if (i >= n) return;
  const int terms = k % 3;
  float sum = 0;
  for (int term = 0; term < terms; ++term) sum += in[n + i + term];
  out[i] = sum / float(terms);
}

// Ends below the normal numbers.
__global__ void decay(float* out, const float*, int n, int k) {
  float product = 1;
  for (int step = 0; step < k % 11; ++step) product *= 1e-10f;
  if (const int i = threadX(); i < n) out[i] = product;
}

// C++ leaves these undefined, but each device has its answer.
__global__ void wideShift(unsigned* out, const unsigned* in, int n, int k) {
  if (const int i = threadX(); i < n) out[i] = in[i] & ((1u << (k + 16)) - 1);
}

__global__ void reverseInBlock(float* out, const float* in, int n, int k) {
  const int i = threadX(), mirror = i + int(blockDim.x - 1 - 2 * threadIdx.x);
  if (i < n) out[i] = in[i] + float(k);
  __syncthreads();
  const float other = mirror < n ? out[mirror] : 0;
  __syncthreads();
  if (i < n) out[i] = other + __shfl_xor(1.f, 0);
}

struct View {
  float* data;
  int64_t stride;
  short shift;
  bool isPresent;
};

template <class Body>
__global__ void forEach(int n, Body body) {
  if (const int i = threadX(); i < n) body(i);
}

__global__ void filter(float* out, const float* in, const float* optional, int width, int height,
                       int radius) {
  const int x = threadX(), y = threadY();
  if (x >= width || y >= height) return;
  float sum = optional ? optional[x] : 0;
  for (int row = y - radius; row <= y + radius; ++row) {
    for (int column = x - radius; column <= x + radius; ++column)
      if (row >= 0 && row < height && column >= 0 && column < width)
        sum += in[row * width + column];
  }
  out[y * width + x] = sum;
}

__global__ void sample(float* out, hipTextureObject_t texture, int n) {
  const int i = threadX();
  const int row = i / 41, column = i % 41;
  if (i < n) out[i] = tex2D<float>(texture, float(column) * 0.3f - 2, float(row) * 0.1f);
}

struct Case {
  int n, k, threads;
  int outOffset = 0;  // in elements
  bool isInPlace = false;
};

// Each breaks an assumption that those before it allow.
constexpr Case kCases[] = {{2048, 15, 256},    {2048, 15, 256, 0, true},
                           {2048, 15, 256, 1}, {2045, 16, 256},
                           {1000, 3, 24},      {2048, 0, 1}};

template <class T>
void runCases(const Buffers& buffers, const char* name, void (*kernel)(T*, const T*, int, int)) {
  for (const auto& [n, k, threads, outOffset, isInPlace] : kCases) {
    T* out = reinterpret_cast<T*>(buffers.first) + outOffset;
    const T* in = reinterpret_cast<T*>(isInPlace ? buffers.first : buffers.second);
    kernel<<<blocksFor(n, threads), threads>>>(out, in, n, k);
    buffers.report(name, n, k);
  }
}

// So many values that the later variants assume none of them.
void runLambdas(const Buffers& buffers) {
  for (int k = 1; k <= 9; ++k) {
    const View to{buffers.first, k % 3 + 1, short(k), true};
    const View from{k == 8 ? buffers.first : buffers.second, to.stride, short(-k), k != 4};
    const int n = 1024 + 16 * k + k / 9;
    forEach<<<blocksFor(n, 128), 128>>>(n, [=] __device__(int i) {
      to.data[i * to.stride] = float(to.shift);
      if (from.isPresent) to.data[i * to.stride] += from.data[i * from.stride] * float(from.shift);
    });
    buffers.report("lambda", n, k);
  }
}

void runFilters(const Buffers& buffers) {
  for (const int width : {256, 254}) {
    for (const int radius : {1, 2}) {
      filter<<<dim3(blocksFor(width, 16), 2), dim3(16, 8)>>>(
          buffers.first, buffers.second, radius == 1 ? nullptr : buffers.second, width, 13, radius);
      buffers.report("filter", width, radius);
    }
  }
}

// Lanes of different rows meet in the tile only if the block is narrower than a warp.
__global__ void shiftRows(float* out, const float* in) {
  __shared__ float tile[16][33];
  const unsigned x = threadIdx.x, y = threadIdx.y, i = (blockIdx.x * blockDim.y + y) * 32 + x;
  const unsigned partner = y ^ (blockDim.x < 32);
  tile[y][x] = in[i];
  if (x % 3 != 0) tile[y][x] += tile[partner][x] * 2;
  out[i] = tile[partner][x];
}

// Equal arguments make the two pointers one, and the two conditions opposites.
__global__ void passThroughCell(float* out, int to, int from, unsigned writers, unsigned readers) {
  __shared__ float cells[32];
  cells[threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x < writers) cells[to] = 7;
  if (threadIdx.x >= readers) out[threadIdx.x] = cells[from];
}

void runLockstep(const Buffers& buffers) {
  for (const int readers : {0, 1}) {
    passThroughCell<<<1, 32>>>(buffers.first, 3, 3, 1, readers);
    buffers.report("passThroughCell", readers, 0);
  }
  for (const int width : {32, 16, 8}) {
    shiftRows<<<4, dim3(width, 8)>>>(buffers.first, buffers.second);
    buffers.report("shiftRows", width, 0);
  }
}

// Each object is likely to get the address of the one before.
void runTextures(const Buffers& buffers) {
  hipResourceDesc resource{.resType = hipResourceTypePitch2D};
  resource.res.pitch2D = {buffers.second, hipCreateChannelDesc<float>(), 8, 8, 256};
  for (int modes = 0; modes < 3; ++modes) {
    const hipTextureAddressMode edge = modes == 1 ? hipAddressModeBorder : hipAddressModeClamp;
    const hipTextureDesc sampling{
        .addressMode = {edge, edge},
        .filterMode = modes == 2 ? hipFilterModeLinear : hipFilterModePoint};
    hipTextureObject_t texture;
    OK(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));
    sample<<<16, 256>>>(buffers.first, texture, 4000);
    buffers.report("texture", 4000, modes);
    OK(hipDestroyTextureObject(texture));
  }
}

}  // namespace

int main() {
  const Buffers buffers;
  runCases(buffers, "floats", scale<float>);
  runCases(buffers, "shorts", scale<uint16_t>);
  runCases(buffers, "bytes", scale<uint8_t>);
  runCases(buffers, "gridStride", gridStride);
  runCases(buffers, "addBias", addBias);
  runCases(buffers, "branchOnData", branchOnData);
  runCases(buffers, "accumulate", accumulate);
  runCases(buffers, "privateTable", privateTable);
  runCases(buffers, "constantMath", constantMath);
  runCases(buffers, "mean", mean);
  runCases(buffers, "decay", decay);
  runCases(buffers, "wideShift", wideShift);
  runCases(buffers, "reverseInBlock", reverseInBlock);
  runLambdas(buffers);
  runFilters(buffers);
  runLockstep(buffers);
  runTextures(buffers);
  return pass();
}
