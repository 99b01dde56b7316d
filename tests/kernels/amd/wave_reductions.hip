// Reductions over waves of 64, whose steps stay within the halves wherever no lane can tell.
#include "check.h"

__host__ __device__ int valueOf(int thread) { return thread * thread % 1001 + 1; }

__device__ int threadNumber() { return threadIdx.y * blockDim.x + threadIdx.x; }

template <class T>
__device__ T sumDown(T value) {
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down(value, step);
  return value;
}

// What sumDown gives a thread, if the inactive ones give zero.
template <class IsActive>
int modelled(int thread, IsActive isActive, int step = 1) {
  if (!isActive(thread)) return 0;
  if (step == warpSize) return valueOf(thread);
  const int other = thread % warpSize + step < warpSize ? thread + step : thread;
  return modelled(thread, isActive, 2 * step) + modelled(other, isActive, 2 * step);
}

// X(name, the threads that take part, those that keep their result), of x and the thread number t.
#define CASES(X)                             \
  X(firstLane, true, t % 64 == 0)            \
  X(firstColumn, true, x % 64 == 0)          \
  X(firstOfBlock, true, x == 0)              \
  X(twoLanes, true, t % 64 < 2)              \
  X(bothHalves, true, t % 32 == 0)           \
  X(everyLane, true, true)                   \
  X(someReturned, t < 150, t % 64 == 0)      \
  X(scatteredLanes, t % 5 != 3, t % 64 == 0) \
  X(oneWave, t / 64 == 1, x % 64 == 0)

#define KERNEL(name, takesPart, keeps)                              \
  __global__ void name(int* out) {                                  \
    [[maybe_unused]] const int x = threadIdx.x, t = threadNumber(); \
    if (!(takesPart)) return;                                       \
    const int sum = sumDown(valueOf(t));                            \
    if (keeps) out[t] = sum;                                        \
  }
CASES(KERNEL)

// Words of a wide value, a sum that a loop carries, and a broadcast of lane 0.
__global__ void broadcast(int* out, int rounds) {
  long long total = 0;
  for (int round = 0; round < rounds; ++round)
    total += sumDown(static_cast<long long>(valueOf(threadNumber())) << 31);
  out[threadNumber()] = static_cast<int>(__shfl(total, 0) >> 31);
}

int main() {
  for (const dim3 block : {dim3(192), dim3(64, 3), dim3(48, 4), dim3(160)}) {
    const int threads = static_cast<int>(block.x * block.y);
#define CHECK(name, takesPart, keeps)                                        \
  for (int t = 0; const int got : results(threads, name, 1, block)) {        \
    [[maybe_unused]] const int x = t % block.x;                              \
    const auto isActive = [&](int t) { return t < threads && (takesPart); }; \
    EXPECT(got == ((keeps) ? modelled(t, isActive) : 0));                    \
    ++t;                                                                     \
  }
    CASES(CHECK)
    for (int t = 0; const int got : results(threads, broadcast, 1, block, 3))
      EXPECT(got == 3 * modelled(t++ / 64 * 64, [&](int other) { return other < threads; }));
  }
  return pass();
}
