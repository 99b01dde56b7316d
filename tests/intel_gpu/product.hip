// What a HIP program meets on an Intel GPU: product CASE [NUMBER].
// No case reads a result unless the NUMBER says that the driver runs kernels.
#include <hip/hip_cooperative_groups.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <climits>
#include <csignal>
#include <string>

#include "check.h"

namespace {

__global__ void halveFloat(float* value) { *value /= 2; }
__global__ void halveDouble(double* value) { *value /= 2; }

// What the action writes to stderr.
std::string messagesOf(const auto& action) {
  std::FILE* file = std::tmpfile();
  const int saved = dup(STDERR_FILENO);
  dup2(fileno(file), STDERR_FILENO);
  action();
  dup2(saved, STDERR_FILENO);
  std::string text(4096, '\0');
  text.resize(pread(fileno(file), text.data(), text.size(), 0));
  std::fputs(text.c_str(), stderr);
  return text;
}

bool mentions(const std::string& text, const char* part) { return text.find(part) != text.npos; }

template <class T>
void halves(void (*kernel)(T*), bool runsKernels) {
  T* value = upload(std::vector<T>{3});
  kernel<<<1, 1>>>(value);
  const T result = download(value, 1)[0];
  if (runsKernels) EXPECT(result == T{1.5});
}

// Each is listed once, through the backend that the environment asks for.
void devices(int expected) {
  int count = 0;
  setenv("CHIP_LOGLEVEL", "info", 1);
  const std::string log = messagesOf([&] { OK(hipGetDeviceCount(&count)); });
  EXPECT(count == expected);
  const char* backend = std::getenv("CHIP_BE");
  const bool wantsOpenCl = backend && mentions(backend, "opencl");
  EXPECT(mentions(log, " on Level Zero") == !wantsOpenCl);
  EXPECT(mentions(log, " on Intel(R) OpenCL") == wantsOpenCl);
  for (int device = 0; device < count; ++device) {
    OK(hipSetDevice(device));
    halves(halveFloat, false);
  }
}

// So many values are live that a compiler may take more registers, and allow fewer threads.
__global__ void keepManyValues(float* values) {
  float kept[150];
#pragma unroll
  for (int i = 0; i < 150; ++i) kept[i] = values[threadIdx.x + i * 1024];
  __syncthreads();
#pragma unroll
  for (int i = 0; i < 150; ++i) values[threadIdx.x + i * 1024] = kept[149 - i];
}

void largeBlocks() {
  EXPECT(deviceProperties().maxThreadsPerBlock == 1024);
  float* values = upload(std::vector<float>(150 * 1024));
  for (const dim3 block : {dim3(1000), dim3(1, 1024)}) {
    for (const auto kernel : {halveFloat, keepManyValues}) {
      kernel<<<1, block>>>(values);
      OK(hipGetLastError());
    }
  }
  OK(hipDeviceSynchronize());
}

__global__ void sumConverted(double* out, const long long* numbers) {
  const long long number = numbers[threadIdx.x];
  double* mine = out + 5 * threadIdx.x;
  mine[0] = static_cast<double>(number);
  mine[1] = static_cast<double>(static_cast<unsigned long long>(number));
  mine[2] = static_cast<int>(number);
  mine[3] = static_cast<unsigned>(number);
  mine[4] = __shfl_xor(mine[2], 1) + static_cast<signed char>(number);
}

// NUMBER has 1 if the driver runs kernels, and 2 if the device has no fp64.
void doubles(int number) {
  const std::vector<long long> numbers{0,         -1,        INT_MIN,         INT_MAX,
                                       LLONG_MIN, LLONG_MAX, (1ll << 53) + 1, -(1ll << 54) - 3};
  std::vector<double> got;
  setenv("CHIP_LOGLEVEL", "info", 1);
  const std::string log = messagesOf([&] {
    EXPECT(deviceProperties().arch.hasDoubles);
    halves(halveFloat, number & 1);
    halves(halveDouble, number & 1);
    got = results(5 * numbers.size(), sumConverted, 1, numbers.size(), upload(numbers));
  });
  EXPECT(mentions(log, "doubles are emulated") == (number >= 2));
  EXPECT(log.find("doubles are emulated") == log.rfind("doubles are emulated"));
  for (size_t i = 0; i < numbers.size() && number & 1; ++i) {
    const long long n = numbers[i];
    EXPECT(got[5 * i] == double(n) && got[5 * i + 1] == double(static_cast<unsigned long long>(n)));
    EXPECT(got[5 * i + 2] == int(n) && got[5 * i + 3] == unsigned(n));
    EXPECT(got[5 * i + 4] == double(int(numbers[i ^ 1])) + static_cast<signed char>(n));
  }
}

__device__ __noinline__ double rate(double t, double a) {
  return pow(t, a) * exp(-a / t) / (1 + log10(t + a)) + sin(a * t);
}
__global__ void rates(double* values) {
  values[0] = rate(values[1], values[2]) + rate(values[3], 2);
}

// The old driver's compiler would crash.
void doubleMathInCalls(bool isSupported) {
  rates<<<1, 1>>>(upload(std::vector<double>(4, 1)));
  EXPECT(hipGetLastError() == (isSupported ? hipSuccess : hipErrorNotSupported));
}

// A kernel that was built under one of the compiler's settings does not serve another.
void cachedKernel(int isCached) {
  setenv("CHIP_LOGLEVEL", "info", 1);
  EXPECT(mentions(messagesOf([] { halves(halveFloat, false); }), "building") == !isCached);
}

__global__ void meet(int* rounds) {
  cooperative_groups::this_grid().sync();
  ++rounds[blockIdx.x];
}

// NUMBER says whether the driver keeps more than one block resident.
void cooperative(int keepsSeveral) {
  const hipDeviceProp_t device = deviceProperties();
  EXPECT(device.cooperativeLaunch == keepsSeveral);
  int each = 0, blocks = 0, threads = 0;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 128, 0));
  EXPECT((each > 0) == keepsSeveral);
  OK(hipOccupancyMaxPotentialBlockSize(&blocks, &threads, meet, 0, 128));
  EXPECT((blocks > 1) == keepsSeveral);
  int* rounds = upload(std::vector<int>(blocks + 1));
  void* arguments[] = {&rounds};
  OK(hipLaunchCooperativeKernel(meet, blocks, threads, arguments, 0, nullptr));
  OK(hipDeviceSynchronize());
  EXPECT(hipLaunchCooperativeKernel(meet, blocks + 1, threads, arguments, 0, nullptr) ==
         hipErrorCooperativeLaunchTooLarge);
}

__global__ void halveThrough(float* const* table) { **table /= 2; }
__global__ void checkPositive(const float* value) { assert(*value > 0); }

// Only a kernel that may follow a pointer into managed memory takes it all from the host.
void migration() {
  float* managed = nullptr;
  OK(hipMallocManaged(&managed, sizeof *managed));
  float* const* table = upload(std::vector{managed});
  float* onDevice = upload(std::vector<float>{3});
  hipEvent_t halved = nullptr;
  OK(hipEventCreate(&halved));
  for (int round = 0; round < 10; ++round) {
    *managed = 8;
    halveThrough<<<1, 1>>>(table);
    OK(hipEventRecord(halved));
    OK(round % 2 ? hipEventSynchronize(halved) : hipDeviceSynchronize());
    halveFloat<<<1, 1>>>(onDevice);
    checkPositive<<<1, 1>>>(onDevice);
    OK(hipMemsetAsync(onDevice, 1, sizeof *onDevice));
    EXPECT(*managed == 4);
  }
  OK(hipDeviceSynchronize());
}

// The driver's own SIGSEGV handler brings managed memory back, and the program replaces it.
void ownCrashHandler(bool runsKernels) {
  static volatile std::sig_atomic_t isCrashDue = 0;
  float* managed = nullptr;
  OK(hipMallocManaged(&managed, sizeof *managed));
  *managed = 8;
  const auto replaceHandler = [] { std::signal(SIGSEGV, [](int) { _exit(isCrashDue ? 0 : 1); }); };
  replaceHandler();
  halveFloat<<<1, 1>>>(managed);
  OK(hipDeviceSynchronize());
  EXPECT(*static_cast<volatile float*>(managed) == 4 || !runsKernels);

  halveFloat<<<1, 1>>>(managed);
  OK(hipFree(managed));
  replaceHandler();
  OK(hipMallocManaged(&managed, sizeof *managed));  // the same block, still on the device
  *static_cast<volatile float*>(managed) = 1;

  isCrashDue = 1;
  *static_cast<volatile char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
  std::exit(1);
}

__global__ void waitInShared(int* words) {
  extern __shared__ int shared[];
  __shared__ int first;
  if (threadIdx.x == 0) {
    while (atomicAdd(words, 0) != 0) {
    }
    first = 1;
  }
  shared[threadIdx.x] = 2;
  __syncthreads();
  words[1 + threadIdx.x] = first + shared[threadIdx.x ^ 1];
}

template <int kCount>
__global__ void shuffleFromShared(double* values) {
  __shared__ double shared[kCount];
  for (int i = threadIdx.x; i < kCount; i += blockDim.x) shared[i] = i * values[0];
  __syncthreads();
  values[1 + threadIdx.x] = __shfl_xor(shared[kCount - 1 - threadIdx.x], 1);
}

// Whatever the block, the dynamic shared memory that a kernel is said to allow is accepted.
void sharedLimits(bool runsKernels) {
  hipFuncAttributes attributes;
  OK(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(waitInShared)));
  const size_t bytes = attributes.maxDynamicSharedSizeBytes;
  int* words = upload(std::vector<int>(1025));
  for (const int threads : {256, 1024}) {
    int blocks = 0;
    OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, waitInShared, threads, bytes));
    EXPECT(blocks > 0);
    waitInShared<<<1, threads, bytes>>>(words);
    EXPECT(download(words, 1025)[threads] == 3 || !runsKernels);
  }
  int blocks = 1;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, waitInShared, 1024, bytes + 1));
  EXPECT(blocks == 0);

  // A small block's emulated warps take little.
  constexpr int kCount = (60 << 10) / sizeof(double);
  double* values = upload(std::vector<double>(33, 1));
  shuffleFromShared<kCount><<<1, 32>>>(values);
  EXPECT(download(values, 33)[1] == kCount - 2 || !runsKernels);
}

// NUMBER says whether ZE_SIM_INJECT makes the driver refuse a hint.
void hints(int isRefused) {
  float* managed = nullptr;
  OK(hipMallocManaged(&managed, 4096));
  OK(hipMemAdvise(managed, 4096, hipMemAdviseSetReadMostly, 0));
  const std::array codes{hipMemAdvise(managed, 4096, hipMemAdviseSetPreferredLocation, 0),
                         hipMemAdvise(managed, 4096, hipMemAdviseUnsetPreferredLocation, 0),
                         hipMemPrefetchAsync(managed + 1, 64, 0, nullptr),
                         hipMemPrefetchAsync(managed, 4096, hipCpuDeviceId, nullptr)};
  EXPECT(std::ranges::count(codes, hipSuccess) == 4 - isRefused);
  OK(hipFree(managed));
}

void largeAllocation() {
  constexpr size_t kBytes = (size_t{4} << 30) + 4096;
  size_t before = 0, after = 0, total = 0;
  char* memory = nullptr;
  OK(hipMemGetInfo(&before, &total));
  OK(hipMalloc(&memory, kBytes));
  OK(hipMemGetInfo(&after, &total));
  EXPECT(before <= total && before - after >= kBytes);
  halveFloat<<<1, 1>>>(reinterpret_cast<float*>(memory + kBytes) - 1);
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
}

void pageableCopies() {
  const std::vector<char> bytes(3 << 20, 7);
  EXPECT(deviceProperties().pageableMemoryAccess);
  EXPECT(download(upload(bytes), bytes.size()) == bytes);
}

// Under ZE_SIM_INJECT.
void pollForHang() {
  halveFloat<<<1, 1>>>(upload(std::vector<float>{3}));
  hipError_t state = hipErrorNotReady;
  while (state == hipErrorNotReady) state = hipStreamQuery(nullptr);
  EXPECT(state == hipErrorLaunchFailure);
}

// On a device of 8 GB.
void outOfMemory() {
  void* memory = nullptr;
  OK(hipMalloc(&memory, size_t{7} << 30));
  void* more = &more;
  EXPECT(hipMalloc(&more, size_t{2} << 30) == hipErrorOutOfMemory && more == nullptr);
  EXPECT(hipGetLastError() == hipErrorOutOfMemory);
  OK(hipFree(memory));
  halves(halveFloat, true);
}

// A card moves whole allocations, so two managed blocks must not be parts of one.
void managedNeighbours() {
  float *busy = nullptr, *idle = nullptr;
  for (const size_t bytes : {4096, 4}) {  // the second round meets what the first has freed
    OK(hipMallocManaged(&busy, bytes));
    OK(hipMallocManaged(&idle, bytes));
    *busy = 1024;
    for (int round = 0; round < 10; ++round) {
      halveFloat<<<1, 1>>>(busy);
      *idle = round;
    }
    OK(hipDeviceSynchronize());
    EXPECT(*busy == 1 && *idle == 9);
    OK(hipFree(busy));
    OK(hipFree(idle));
  }
}

// A copy of one part leaves the rest to a kernel, and may be made by a card that is not a peer.
void managedCopies() {
  float* values = nullptr;
  hipStream_t stream = nullptr;
  OK(hipMallocManaged(&values, 2 * sizeof *values));
  OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  values[0] = 1024;
  for (int round = 0; round < 10; ++round) {
    float sent = round, got = -1;
    halveFloat<<<1, 1, 0, stream>>>(values);
    OK(hipMemcpy(values + 1, &sent, sizeof sent, hipMemcpyDefault));
    OK(hipMemcpy(&got, values + 1, sizeof got, hipMemcpyDefault));
    EXPECT(got == sent);
  }
  OK(hipDeviceSynchronize());
  // Unlike those of device memory, these two wait.
  OK(hipMemset(values + 1, 0, sizeof *values));
  EXPECT(values[1] == 0);
  OK(hipMemcpy(values + 1, values, sizeof *values, hipMemcpyDefault));
  EXPECT(values[1] == 1);
  OK(hipSetDevice(1));
  float* elsewhere = upload(std::vector<float>(2));
  OK(hipMemcpy(elsewhere, values, 2 * sizeof *values, hipMemcpyDefault));
  EXPECT(download(elsewhere, 2) == (std::vector<float>{1, 1}));
}

__global__ void awaitFlag(const volatile int* flag, const int* data) {
  while (*flag == *data) {
  }
}

// Nothing asks about the last event until the device's timer has wrapped twice.
void longInterval() {
  constexpr int kMilliseconds = 3000;
  int* flag = nullptr;
  hipEvent_t start = nullptr, end = nullptr;
  OK(hipHostMalloc(&flag, sizeof *flag));
  *flag = 0;
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&end));
  const int* zero = upload(std::vector<int>{0});
  OK(hipEventRecord(start));
  OK(hipEventSynchronize(start));
  awaitFlag<<<1, 1>>>(flag, zero);
  OK(hipEventRecord(end));
  usleep(kMilliseconds * 1000);
  *static_cast<volatile int*>(flag) = 1;
  OK(hipDeviceSynchronize());
  float milliseconds = 0;
  OK(hipEventElapsedTime(&milliseconds, start, end));
  EXPECT(milliseconds >= kMilliseconds);
}

// Where a driver cannot use registered memory in place, a handshake is refused and does not hang.
void registeredCopy() {
  static int words[2] = {1, 0};
  int *copy = nullptr, *pinned = nullptr, *onDevice = upload(std::vector<int>{5});
  OK(hipHostRegister(words, sizeof words, hipHostRegisterMapped));
  OK(hipHostGetDevicePointer(reinterpret_cast<void**>(&copy), words, 0));
  OK(hipHostMalloc(&pinned, sizeof *pinned));
  for (const auto& [flag, data] : {std::pair{+words, onDevice}, {copy, onDevice}, {pinned, copy}}) {
    EXPECT(mentions(messagesOf([&] { awaitFlag<<<1, 1>>>(flag, data); }), "Use hipHostMalloc"));
    EXPECT(hipGetLastError() == hipErrorNotSupported);
  }
  awaitFlag<<<1, 1>>>(onDevice, words);
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
}

// Under ZE_SIM_INJECT.
void lostDevice() {
  halveFloat<<<1, 1>>>(upload(std::vector<float>{3}));
  EXPECT(hipDeviceSynchronize() != hipSuccess);
  EXPECT(hipStreamSynchronize(nullptr) != hipSuccess);
}

}  // namespace

int main(int count, char** arguments) {
  EXPECT(count >= 2);
  const std::string name = arguments[1];
  const int number = count > 2 ? std::atoi(arguments[2]) : 0;
  if (name == "devices") return devices(number), pass();
  if (name == "large-blocks") return largeBlocks(), pass();
  if (name == "doubles") return doubles(number), pass();
  if (name == "double-calls") return doubleMathInCalls(number), pass();
  if (name == "cached-kernel") return cachedKernel(number), pass();
  if (name == "cooperative") return cooperative(number), pass();
  if (name == "migration") return migration(), pass();
  if (name == "own-crash-handler") return ownCrashHandler(number), pass();
  if (name == "shared-limits") return sharedLimits(number), pass();
  if (name == "hints") return hints(number), pass();
  if (name == "large-allocation") return largeAllocation(), pass();
  if (name == "pageable-copies") return pageableCopies(), pass();
  if (name == "poll-for-hang") return pollForHang(), pass();
  if (name == "runs") return halves(halveFloat, number), pass();
  if (name == "out-of-memory") return outOfMemory(), pass();
  if (name == "managed") return managedNeighbours(), managedCopies(), pass();
  if (name == "long-interval") return longInterval(), pass();
  if (name == "registered-copy") return registeredCopy(), pass();
  if (name == "lost-device") return lostDevice(), pass();
  EXPECT(!"a known case");
}
