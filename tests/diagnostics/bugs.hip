// Programs with one memory bug each, and right ones that look wrong. The arguments choose some;
// none means all. A comment marks the line that the checker must blame.
#include <map>
#include <string>

#include "check.h"

__global__ void storeAt(int* values, long index) {
  if (threadIdx.y == 2 && threadIdx.x == 5 && blockIdx.x == 3) values[index] = 7;  // blame: store
}

__device__ int element(const int* values, int index) {
  return values[index];  // blame: callee
}

__global__ void sumFirst(const int* values, int count, int* total) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += element(values, i);
  *total = sum;
}

// A run of accesses, of which only one thread's last is bad.
__global__ void blur(const int* values, int* out) {
  const int* own = values + threadIdx.x;
  const int near = own[0] + own[1] + own[2] + own[3];
  const int far = own[4];  // blame: run
  out[threadIdx.x] = near + far;
}

__global__ void addAt(float* bins, int index) {
  atomicAdd(&bins[index], 1.0f);  // blame: atomic
}

__global__ void reverse(int* out) {
  __shared__ int staged[48];
  staged[threadIdx.x] = threadIdx.x;  // blame: shared
  __syncthreads();
  out[threadIdx.x] = __shfl_xor(staged[47 - threadIdx.x % 48], 1);
}

__global__ void reverseDynamic(int* out) {
  extern __shared__ int dynamic[];
  dynamic[threadIdx.x] = threadIdx.x;  // blame: dynamic
  __syncthreads();
  out[threadIdx.x] = dynamic[0];
}

__global__ void chase(int** table, int index) {
  table[0][index] = 1;  // blame: chase
}

__device__ int counts[10];
__device__ int neighbour[10];

__global__ void count(int index) {
  counts[index] = ++neighbour[index % 10];  // blame: variable
}

__global__ void waitFor(volatile int* flag) {
  while (*flag == 0) continue;  // blame: spin
}

// The thread that faults must still meet the others.
__global__ void countDown(const int* rounds, int* out) {
  __shared__ int total;
  const int mine = rounds[threadIdx.x];  // blame: barriers
  for (int round = 0; round < rounds[0]; ++round) {
    if (threadIdx.x == 0) total = round;
    __syncthreads();
    out[threadIdx.x] += total + mine;
    __syncthreads();
  }
}

template <class Body>
__global__ void forEach(Body body) {
  body(threadIdx.x);
}

struct Solver {
  int factor = 2;
  void scale(int* values) {
    const auto body = [=, this] __device__(int i) {
      values[i] = factor;  // blame: this
    };
    forEach<<<1, 1>>>(body);
  }
};

// Pointers that may be shared, local or global, odd ends, and the device's own heap.
__global__ void unusual(unsigned char* three, int* out, int choice) {
  __shared__ int shared;
  int local = 0;
  int* heap = static_cast<int*>(malloc(sizeof(int)));
  int* volatile places[] = {&shared, &local, out, heap};
  for (int i = 0; i < 4; ++i) *places[(i + choice) % 4] = 1;
  __hip_atomic_fetch_add(three + 2 + choice, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  printf("%s %d\n", "sum", shared + local + *out + *heap);
  free(heap);
}

static int* ints(size_t count) { return upload(std::vector<int>(count)); }
static void store(int* values, long index) { storeAt<<<4, dim3(8, 4)>>>(values, index); }

static const std::map<std::string, void (*)()> kCases = {
    {"past_end", [] { store(ints(100), 100); }},
    {"before_start", [] { store(ints(100), -2); }},
    {"into_neighbour",
     [] {
       int* first = ints(64);
       store(first, ints(64) - first);
     }},
    {"inner_pointer", [] { store(ints(100) + 50, 51); }},
    {"straddle", [] { store(reinterpret_cast<int*>(upload(std::vector<char>(6))), 1); }},
    {"null", [] { store(nullptr, 3); }},
    {"wild", [] { store(ints(1), 1L << 50); }},
    {"freed",
     [] {
       int* stale = ints(100);
       OK(hipFree(stale));
       ints(100);
       store(stale, 2);
     }},
    {"freed_async",
     [] {
       int* stale = nullptr;
       OK(hipMallocAsync(&stale, 256, nullptr));
       OK(hipFreeAsync(stale, nullptr));
       store(stale, 2);
     }},
    {"host",
     [] {
       std::vector<int> host(4);
       store(host.data(), 1);
       hipDeviceSynchronize();
       EXPECT(host[1] == 0);
     }},
    {"pinned",
     [] {
       int* pinned = nullptr;
       OK(hipHostMalloc(&pinned, 40));
       pinned[10] = 3;  // in the red zone
       store(pinned, 10);
       hipDeviceSynchronize();
       EXPECT(pinned[10] == 3);
     }},
    {"graph",
     [] {
       int* values = ints(100);
       hipStream_t stream;
       hipGraph_t graph;
       hipGraphExec_t executable;
       OK(hipStreamCreate(&stream));
       OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
       for (long index : {0, 100, 1}) storeAt<<<4, dim3(8, 4), 0, stream>>>(values, index);
       OK(hipStreamEndCapture(stream, &graph));
       OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
       OK(hipGraphLaunch(executable, stream));
     }},
    {"callee", [] { sumFirst<<<1, 1>>>(ints(10), 11, ints(1)); }},
    {"run",
     [] {
       int* sums = nullptr;
       OK(hipHostMalloc(&sums, 40 * sizeof(int)));
       blur<<<1, 40>>>(upload(std::vector<int>(43, 1)), sums);
       hipDeviceSynchronize();
       EXPECT(sums[0] == 5 && sums[38] == 5 && sums[39] == 4);
     }},
    {"atomic", [] { addAt<<<1, 64>>>(upload(std::vector<float>(8)), 8); }},
    {"shared", [] { reverse<<<1, 49>>>(ints(64)); }},
    {"dynamic", [] { reverseDynamic<<<1, 17, 64>>>(ints(64)); }},
    {"chase", [] { chase<<<1, 1>>>(upload(std::vector{ints(5)}), 5); }},
    {"variable", [] { count<<<1, 1>>>(10); }},
    {"spin",
     [] {
       static int flag = 1;
       waitFor<<<1, 1>>>(&flag);
     }},
    {"barriers", [] { countDown<<<1, 64>>>(upload(std::vector<int>(63, 3)), ints(64)); }},
    {"this",
     [] {
       Solver solver;
       solver.scale(ints(1));
       hipDeviceSynchronize();
     }},
    {"right",
     [] {
       int* first = ints(1000);
       int* second = ints(1000);
       store(second, 999);
       store(second - 1, 1);
       store(second + 1000, -2);
       store(first + 500, second - first - 499);  // a base that lies in another allocation
       const std::vector<int> got = download(second, 1000);
       EXPECT(got[0] == 7 && got[1] == 7 && got[998] == 7 && got[999] == 7);
       sumFirst<<<1, 1>>>(nullptr, 0, first);
       chase<<<1, 1>>>(upload(std::vector{first}), 999);
       count<<<1, 1>>>(9);
       int* sums = ints(64);
       countDown<<<1, 64>>>(upload(std::vector<int>(64, 3)), sums);
       EXPECT(download(sums, 64) == std::vector<int>(64, 12));
       reverse<<<1, 48>>>(first);
       reverseDynamic<<<1, 16, 64>>>(first);
       unusual<<<1, 1>>>(upload(std::vector<unsigned char>(3)), first, 0);
       static int registered[4];
       OK(hipHostRegister(registered, sizeof registered, 0));
       store(registered, 3);
       OK(hipDeviceSynchronize());
       EXPECT(registered[3] == 7);
     }},
};

static void run(const std::string& name) {
  std::printf("== %s\n", name.c_str());
  kCases.at(name)();
  std::printf("wait: %s\n", hipGetErrorName(hipDeviceSynchronize()));
  OK(hipDeviceReset());
  hipGetLastError();
}

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  for (int i = 1; i < argc; ++i) run(argv[i]);
  for (const auto& [name, body] : kCases)
    if (argc == 1) run(name);
}
