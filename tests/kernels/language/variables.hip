// __device__ and __constant__ variables, and other data that outlives a kernel.
#include "check.h"

struct Entry {
  char letter;
  const int* address;
  float weight;
};

__device__ int counters[4] = {1, 2, 3};
static __device__ int hidden = 40;
__device__ Entry entries[] = {{'a', &hidden, 0.5f}, {'b', counters + 2, 2.0f}};
__device__ const char* greeting = "hello";
__constant__ int coefficients[300] = {5, 6};
__device__ int neverUsed = 99;
template <class T>
__device__ T templated = T(7);
__managed__ int managed = 11;

__device__ int nextTicket() {
  static int ticket = 100;
  return ticket++;
}

__global__ void change() {
  counters[3] += coefficients[299];
  ++hidden;
  templated<short> *= 2;
  managed += nextTicket();
}

__global__ void read(int* out, int which) {
  static constexpr short kPrimes[] = {2, 3, 5, 7, 11};
  *out++ = counters[3];
  *out++ = *entries[0].address;
  *out++ =
      static_cast<int>(*entries[which].address * entries[which].weight) + entries[which].letter;
  *out++ = greeting[which];
  *out++ = coefficients[which] + kPrimes[which + 3];
  *out++ = templated<short> + templated<long>;
  *out++ = nextTicket();
}

template <class T>
T valueOf(const T& symbol) {
  T value;
  OK(hipMemcpyFromSymbol(&value, symbol, sizeof value));
  return value;
}

int main() {
  EXPECT(results(7, read, 1, 1, 1) == (std::vector<int>{0, 40, 6 + 'b', 'e', 17, 14, 100}));
  EXPECT(valueOf(neverUsed) == 99);
  EXPECT(managed == 11);

  const int nine = 9;
  OK(hipMemcpyToSymbol(HIP_SYMBOL(coefficients), &nine, sizeof nine, 299 * sizeof(int)));
  managed = 1000;
  change<<<1, 1>>>();
  EXPECT(results(7, read, 1, 1, 1) == (std::vector<int>{9, 41, 6 + 'b', 'e', 17, 21, 102}));
  EXPECT(valueOf(hidden) == 41);
  EXPECT(valueOf(templated<short>) == 14);
  EXPECT(managed == 1101);

  OK(hipDeviceReset());
  EXPECT(results(7, read, 1, 1, 1) == (std::vector<int>{0, 40, 6 + 'b', 'e', 17, 14, 100}));
  return pass();
}
