// Uploads, transforms and downloads chunks on four streams, so that copies overlap kernels.
#include "sample.h"

template <class Operation>
__global__ void transform(unsigned* values, int count, Operation operation) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = operation(values[i]);
}

int main() {
  printDevice();
  const int chunks = 16, chunk = 100000, count = chunks * chunk;
  unsigned factor = 2654435761u;
  const auto scramble = [factor] __host__ __device__(unsigned value) {
    for (int round = 0; round < 16; ++round) value = (value ^ value >> 13) * factor;
    return value;
  };

  unsigned* pinned = nullptr;
  CHECK(hipHostMalloc(&pinned, count * sizeof(unsigned)));
  std::vector<unsigned> want(count);
  for (int i = 0; i < count; ++i) want[i] = scramble(pinned[i] = i);

  const DeviceArray<unsigned> values(count);
  hipStream_t streams[4];
  for (hipStream_t& stream : streams) CHECK(hipStreamCreate(&stream));
  hipEvent_t start, stop;
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&stop));

  CHECK(hipEventRecord(start));
  for (int i = 0; i < chunks; ++i) {
    hipStream_t stream = streams[i % 4];
    unsigned* onHost = pinned + i * chunk;
    unsigned* onDevice = values.data() + i * chunk;
    const size_t bytes = chunk * sizeof(unsigned);
    CHECK(hipMemcpyAsync(onDevice, onHost, bytes, hipMemcpyHostToDevice, stream));
    transform<<<blocksFor(chunk, 256), 256, 0, stream>>>(onDevice, chunk, scramble);
    CHECK(hipMemcpyAsync(onHost, onDevice, bytes, hipMemcpyDeviceToHost, stream));
  }
  CHECK(hipGetLastError());
  CHECK(hipEventRecord(stop));  // the null stream waits for the other four
  CHECK(hipEventSynchronize(stop));
  float milliseconds = 0;
  CHECK(hipEventElapsedTime(&milliseconds, start, stop));
  std::printf("%d chunks took %.2f ms\n", chunks, milliseconds);

  const std::vector<unsigned> got(pinned, pinned + count);
  CHECK(hipEventDestroy(start));
  CHECK(hipEventDestroy(stop));
  for (hipStream_t stream : streams) CHECK(hipStreamDestroy(stream));
  CHECK(hipHostFree(pinned));
  return verdict("Overlapped streams", got, want);
}
