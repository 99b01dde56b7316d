// What printf, assert and abort say, and what the next synchronisation returns.
#include <hip/hip_cooperative_groups.h>

#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <climits>
#include <string>

#include "check.h"

// What the action and the synchronisation after it write to a stream.
template <class Action>
std::string captured(FILE* stream, hipError_t expected, Action action) {
  FILE* file = std::tmpfile();
  std::fflush(stream);
  const int saved = dup(fileno(stream));
  dup2(fileno(file), fileno(stream));
  action();
  const hipError_t status = hipDeviceSynchronize();
  std::fflush(stream);
  dup2(saved, fileno(stream));
  close(saved);
  EXPECT(status == expected);
  std::string text(std::ftell(file), '\0');
  std::rewind(file);
  EXPECT(std::fread(text.data(), 1, text.size(), file) == text.size());
  std::fclose(file);
  return text;
}

bool contains(const std::string& text, const std::string& part) {
  if (text.find(part) == std::string::npos)
    std::printf("no '%s' in: %.500s\n", part.c_str(), text.c_str());
  return text.find(part) != std::string::npos;
}

__host__ __device__ void printFormats(int n, float x, const char* format) {
  printf("plain\n");
  printf("%d|%+5i|%-5u|%#x|%#o|%X|%c|%hhd|%hu|%ld|%llu|%zu|%%\n", -n, n, n, 255 * n, n, n * 77,
         'a' + n, static_cast<signed char>(100 * n), static_cast<unsigned short>(-n), LONG_MIN + n,
         ULLONG_MAX - n, sizeof n);
  printf("%f|%.10e|%G|%a|%8.2f|%g|%f|%g\n", x, x / 3, x * 1e-20f, x, -x, x * 1e-42f, x / (n - 3),
         x * 0);
  const char unterminated[3] = {'x', 'y', static_cast<char>('0' + n)};
  printf("%*d|%-*d|%.*f|%.*s|%.3s|%8s|%p\n", n, 1, n, 2, n, x, n - 1, unterminated, unterminated,
         "right", reinterpret_cast<void*>(0x1234));
  printf(format, n, "two");
}

__global__ void printFormatsOnDevice(int n, float x, const char* format) {
  printFormats(n, x, format);
}

void testFormats() {
  const std::string format = "%d and %s, from a run-time format\n";
  const char* onDevice =
      upload(std::vector<char>(format.c_str(), format.c_str() + format.size() + 1));
  const std::string want =
      captured(stdout, hipSuccess, [&] { printFormats(3, 2.5f, format.c_str()); });
  const std::string got =
      captured(stdout, hipSuccess, [&] { printFormatsOnDevice<<<1, 1>>>(3, 2.5f, onDevice); });
  EXPECT(contains(got, want) && got == want);
}

__global__ void chatter() { printf("line %u of many\n", blockIdx.x * blockDim.x + threadIdx.x); }

void testFullBuffer() {
  size_t capacity = 0;
  OK(hipDeviceGetLimit(&capacity, hipLimitPrintfFifoSize));
  const long lines = static_cast<long>(capacity / 16);
  std::string printed;
  const std::string warning = captured(stderr, hipSuccess, [&] {
    printed = captured(stdout, hipSuccess, [&] { chatter<<<lines / 256, 256>>>(); });
  });
  const long lost = lines - std::ranges::count(printed, '\n');
  EXPECT(lost > 0 && lost < lines && contains(warning, std::to_string(lost)));
  // The ring has room again, and wraps.
  EXPECT(std::ranges::count(captured(stdout, hipSuccess, [] { chatter<<<8, 256>>>(); }), '\n') ==
         2048);
}

__device__ int deepest(int depth, const int* end) {
  return depth == *end ? 0 : deepest(depth + 1, end) * 3 ^ depth;
}

enum class Fault { None, Assertion, Abort, Trap, BadPointer, Overflow, WideTile };
constexpr int kAssertionLine = __LINE__ + 4;
__global__ void fail(Fault fault, int* finished, int (*wild)()) {
  if (blockIdx.x != 1 || threadIdx.x != 5) fault = Fault::None;
  __syncthreads();
  assert(fault != Fault::Assertion);
  if (fault == Fault::Abort) abort();
  if (fault == Fault::Trap) __builtin_trap();
  if (fault == Fault::BadPointer) finished[1] = wild();
  if (fault == Fault::Overflow) finished[1] = deepest(1, finished + 1);
  if (fault == Fault::WideTile)
    cooperative_groups::tiled_partition(cooperative_groups::this_thread_block(), 64);
  __syncthreads();
  atomicAdd(finished, 1);
}

std::string reportOf(Fault fault) {
  int* finished = upload(std::vector<int>(2));
  const auto launch = [&] { fail<<<2, 64>>>(fault, finished, reinterpret_cast<int (*)()>(64)); };
  const std::string report =
      captured(stderr, fault == Fault::None ? hipSuccess : hipErrorAssert, launch);
  if (fault == Fault::None) EXPECT(download(finished, 1)[0] == 128);
  OK(hipDeviceReset());
  return report;
}

void testFailures() {
  EXPECT(reportOf(Fault::None).empty());
  const std::string assertion = reportOf(Fault::Assertion);
  EXPECT(contains(assertion, "messages.hip:" + std::to_string(kAssertionLine)));
  EXPECT(
      contains(assertion, "`fault != Fault::Assertion' failed in block (1,0,0), thread (5,0,0)"));
  const std::string aborted = reportOf(Fault::Abort);
  EXPECT(contains(aborted, "messages.hip:" + std::to_string(kAssertionLine + 1)));
  EXPECT(contains(aborted, "abort() was called in block (1,0,0), thread (5,0,0)"));
  EXPECT(contains(reportOf(Fault::Trap), "a trap was reached"));
  EXPECT(contains(reportOf(Fault::BadPointer), "a pointer to no function"));
  EXPECT(contains(reportOf(Fault::Overflow), "recursion went too deep"));
  EXPECT(contains(reportOf(Fault::WideTile), "at most warpSize"));
}

__global__ void failEverywhere(int expected) { assert(expected == 0); }

// Each thread that ran would report, and far fewer fit on any device at once.
void testFailureStopsTheKernel() {
  const std::string report =
      captured(stderr, hipErrorAssert, [] { failEverywhere<<<50000, 1>>>(1); });
  const long reports = std::ranges::count(report, '\n');
  EXPECT(reports > 0 && reports < 20000);
  OK(hipDeviceReset());
}

int main() {
  testFormats();
  testFullBuffer();
  testFailures();
  testFailureStopsTheKernel();
  return pass();
}
