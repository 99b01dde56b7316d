// Mistakes that must each cost one message, and work for a trace to show. The argument chooses.
#include <map>
#include <string>
#include <thread>

#include "check.h"

__global__ void fill(int count, int* values) {
  for (int i = 0; i < count; ++i) values[i] = i;
}

__global__ void compare(const int* ignored, int* out) { *out = ignored != nullptr; }

struct View {
  int count;
  int* values;
};

__global__ void fillView(View view) {
  if (view.count) *view.values = 1;
}

// As Kokkos passes a reduction's result.
struct Result {
  bool isOnDevice;
  int *own, *scratch;
};

__global__ void fillResult(Result result) {
  *(result.isOnDevice ? result.own : result.scratch) = 1;
}

__global__ void insist(int value) { assert(value == 0); }

struct Quoted {};
Quoted operator""_quoted(unsigned long long);

// Its demangled name has quotes.
template <Quoted (*)(unsigned long long)>
__global__ void churn(unsigned* value, int rounds) {
  for (int i = 0; i < rounds; ++i) *value = *value * *value + i;
}

static void report(const char* what, hipError_t code = hipGetLastError()) {
  std::printf("%s: %s\n", what, hipGetErrorName(code));
}

static int* ints(size_t count) { return upload(std::vector<int>(count)); }

static const std::map<std::string, void (*)()> kCases = {
    {"one_kernel",
     [] {
       fill<<<1, 1>>>(1, ints(1));
       report("launch");
       report("wait", hipDeviceSynchronize());
     }},
    {"host_pointers",
     [] {
       int onStack[4];
       static int inData[4] = {1};
       std::vector<int> small(4), large(1 << 20);
       for (int* host : {+onStack, +inData, small.data(), large.data()}) {
         fill<<<1, 1>>>(0, host);
         report("host");
       }
       int* device = ints(4);
       for (int* harmless : {device + 4, device - 1, static_cast<int*>(nullptr)})
         fill<<<1, 1>>>(0, harmless);
       compare<<<1, 1>>>(onStack, device);
       for (int round = 0; round < 2; ++round) fillView<<<1, 1>>>({0, onStack});
       fillResult<<<1, 1>>>({false, onStack, device});
       OK(hipHostRegister(large.data(), 4096, 0));
       fill<<<1, 1>>>(4, large.data());
       OK(hipHostUnregister(large.data()));
       report("harmless");
       fill<<<1, 1>>>(0, large.data());
       report("host");
       report("wait", hipDeviceSynchronize());
     }},
    {"bad_shapes",
     [] {
       fill<<<1, 1, deviceProperties().sharedMemPerBlock + 1>>>(0, nullptr);
       report("shared");
       fill<<<1, dim3(32, 33)>>>(0, nullptr);
       report("block");
       fill<<<0, 1>>>(0, nullptr);
       report("empty");
       fill<<<dim3(1, 1u << 31), 1>>>(0, nullptr);
       report("grid");
       report("wait", hipDeviceSynchronize());
     }},
    {"assert",
     [] {
       insist<<<1, 1>>>(0);
       report("first");
       insist<<<1, 1>>>(1);
       report("second");
     }},
    {"null",
     [] {
       fill<<<1, 1>>>(1, ints(1));
       report("first", hipDeviceSynchronize());
       fill<<<1, 1>>>(1, nullptr);
       report("second");
     }},
    {"timeline",
     [] {
       std::vector<int> host(1 << 22);
       int* device = upload(host);
       OK(hipMemset(device, 0, 64));
       for (int round = 0; round < 3; ++round) fill<<<dim3(2, 3), 4>>>(1, device);
       OK(hipDeviceSynchronize());
       std::thread([&] {
         hipStream_t stream;
         OK(hipStreamCreate(&stream));
         churn<operator""_quoted ><<<1, 1, 0, stream>>>(upload(std::vector{3u}), 1 << 22);
         OK(hipStreamDestroy(stream));
       }).join();
       download(device, 1);
       EXPECT(hipSetDevice(-1) == hipErrorInvalidDevice);
       fill<<<1, 1>>>(1, device);  // not waited for
     }},
};

Quoted operator""_quoted(unsigned long long) { return {}; }

int main(int, char** argv) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  kCases.at(argv[1])();
}
