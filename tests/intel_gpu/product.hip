// What a HIP program meets on an Intel GPU: product CASE [NUMBER].
// No case reads a result unless the NUMBER says that the driver runs kernels.
#include <unistd.h>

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

void blockLimit(int limit) {
  EXPECT(deviceProperties().maxThreadsPerBlock == limit);
  float* value = upload(std::vector<float>{3});
  const std::string log = messagesOf([&] { halveFloat<<<1, 1000>>>(value); });
  if (limit >= 1000) {
    OK(hipGetLastError());
  } else {
    EXPECT(hipGetLastError() == hipErrorInvalidConfiguration);
    EXPECT(mentions(log, "1000") && mentions(log, std::to_string(limit).c_str()));
  }
  halveFloat<<<1, limit>>>(value);
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
}

void withoutDoubles(int runsKernels) {
  EXPECT(!deviceProperties().arch.hasDoubles);
  double* value = upload(std::vector<double>{3});
  const std::string log = messagesOf([&] { halveDouble<<<1, 1>>>(value); });
  EXPECT(hipGetLastError() != hipSuccess);
  EXPECT(mentions(log, "halveDouble(double*)"));
  EXPECT(mentions(log, "OverrideDefaultFP64Settings=1 IGC_EnableDPEmulation=1"));
  halves(halveFloat, runsKernels);
}

void withDoubles(int runsKernels) {
  EXPECT(deviceProperties().arch.hasDoubles);
  halves(halveDouble, runsKernels);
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
  if (name == "block-limit") return blockLimit(number), pass();
  if (name == "without-doubles") return withoutDoubles(number), pass();
  if (name == "with-doubles") return withDoubles(number), pass();
  if (name == "runs") return halves(halveFloat, number), pass();
  if (name == "out-of-memory") return outOfMemory(), pass();
  if (name == "managed") return managedNeighbours(), managedCopies(), pass();
  if (name == "long-interval") return longInterval(), pass();
  if (name == "registered-copy") return registeredCopy(), pass();
  if (name == "lost-device") return lostDevice(), pass();
  EXPECT(!"a known case");
}
