// Kernels that fault. The argument chooses how.
#include <sys/mman.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <map>
#include <string>

#include "check.h"

__global__ void set(int* out) { out[threadIdx.x] = 1; }

// The second block faults, and all the others wait for it.
__global__ void strand(int* out, volatile int* flag) {
  if (blockIdx.x == 1) {
    *out = 1;
    __threadfence();
    *flag = 1;
  }
  while (*flag == 0) {
  }
}

__global__ void await(volatile int* flag) {
  while (*flag == 0) {
  }
}

__device__ __noinline__ void storeAt(float* out, float value) { out[threadIdx.x] = value; }

// A large frame, in scratch memory on a CPU, with a barrier and calls.
__global__ void tabulate(float* out, const int* pick) {
  float table[1024];
  for (int i = 0; i < 1024; ++i) table[i] = i * threadIdx.x;
  __syncthreads();
  storeAt(out, table[*pick] + tgammaf(*pick + 1));
}

__global__ void divide(long long* values) {
  values[3] = values[0] / values[1] + values[0] % values[2] + int(values[0]) / int(values[1]);
  values[4] = 7;
}

static void report(const char* what, hipError_t code) {
  std::printf("%s: %s\n", what, hipGetErrorName(code));
}

static int* zeros() { return upload(std::vector<int>(1024)); }

static void faultOnHost() {
  *static_cast<volatile int*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
}

// Gives whether the device works again.
static bool reportAndReset() {
  report("wait", hipDeviceSynchronize());
  report("again", hipStreamSynchronize(nullptr));
  if (deviceProperties().pageableMemoryAccess == 0) return false;
  OK(hipDeviceReset());
  hipGetLastError();
  EXPECT(results(32, set, 1, 32)[31] == 1);
  return true;
}

static const std::map<std::string, void (*)()> kFaults = {
    {"null",
     [] {
       for (bool works = true;
            int* bad : {static_cast<int*>(nullptr), reinterpret_cast<int*>(1ul << 62)}) {
         if (!works) break;
         int* flag = zeros();
         set<<<1000, 32>>>(bad);
         await<<<1, 1>>>(flag);
         works = reportAndReset();
       }
     }},
    {"waiters",
     [] {
       hipStream_t stream;
       int* flag = zeros();
       OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
       await<<<1, 1, 0, stream>>>(flag);
       OK(hipStreamWaitValue32(stream, flag, 1, hipStreamWaitValueEq));
       strand<<<2, 64>>>(nullptr, flag);
       strand<<<100'000, 64>>>(nullptr, flag);
       reportAndReset();
     }},
    {"frame",
     [] {
       tabulate<<<64, 512>>>(nullptr, zeros());
       if (reportAndReset()) EXPECT(results(512, tabulate, 64, 512, zeros())[5] == 1);
     }},
    {"bus",
     [] {
       if (deviceProperties().pageableMemoryAccess == 0) return;
       set<<<1, 32>>>(static_cast<int*>(
           mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, memfd_create("empty", 0), 0)));
       reportAndReset();
     }},
    {"division",
     [] {
       std::signal(SIGFPE, [](int) { std::_Exit(9); });
       long long* values = upload(std::vector<long long>{LLONG_MIN, 0, -1, 0, 0});
       divide<<<1, 1>>>(values);
       EXPECT(download(values, 5)[4] == 7);
     }},
    {"zero_mxcsr",  // as Intel's CPU driver may leave it
     [] {
       if (deviceProperties().pageableMemoryAccess == 0) return;
       EXPECT(results(32, set, 1, 32)[31] == 1);
       const unsigned zero = 0;
       asm volatile("ldmxcsr %0" : : "m"(zero) : "memory");
       volatile double third = 1;
       third = third / 3;
       EXPECT(third == 1.0 / 3);
     }},
    {"host",
     [] {
       EXPECT(results(32, set, 1, 32)[31] == 1);
       faultOnHost();
     }},
    {"host_with_handler",
     [] {
       std::signal(SIGSEGV, [](int) { std::_Exit(9); });
       set<<<1, 32>>>(nullptr);
       reportAndReset();
       std::fflush(stdout);
       faultOnHost();
     }},
};

int main(int, char** arguments) {
  kFaults.at(arguments[1])();
  return pass();
}
