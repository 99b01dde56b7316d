#include "conformance/fixture.h"

#include <chrono>
#include <filesystem>
#include <future>
#include <thread>

using namespace std::chrono_literals;

void must(hipError_t code, int line) {
  if (code) throw std::runtime_error(hipGetErrorName(code) + (" at line " + std::to_string(line)));
}

void expect(bool condition, int line) {
  if (!condition) throw std::runtime_error("false at line " + std::to_string(line));
}

void inThreads(int count, const std::function<void(int)>& work) {
  std::vector<std::future<void>> threads;
  for (int index = 0; index < count; ++index)
    threads.push_back(std::async(std::launch::async, work, index));
  for (std::future<void>& thread : threads) REQUIRE_NOTHROW(thread.get());
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(200us);
  }
  return true;
}

hipDeviceProp_t properties(int device) { return given(hipGetDeviceProperties, device); }

int attribute(hipDeviceAttribute_t which) { return given(hipDeviceGetAttribute, which, 0); }

size_t freeMemory() { return given(hipMemGetInfo, nullptr); }

std::string beside(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

Graph::Graph(hipStream_t stream, const std::function<void()>& record) {
  must(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
  record();
  must(hipStreamEndCapture(stream, &handle));
}

void Executable::run(hipStream_t stream) const {
  must(hipGraphLaunch(handle, stream));
  must(hipStreamSynchronize(stream));
}

Bytes::Bytes(size_t size, Memory memory) : size_(size), memory_(memory) {
  if (memory == Memory::Pageable || memory == Memory::Registered) {
    start_ = std::calloc(size, 1);
    if (memory == Memory::Registered) must(hipHostRegister(start_, size, hipHostRegisterDefault));
    return;
  }
  must(memory == Memory::Device   ? hipMalloc(&start_, size)
       : memory == Memory::Pinned ? hipHostMalloc(&start_, size)
                                  : hipMallocManaged(&start_, size));
  must(hipMemsetAsync(start_, 0, size, hipStreamPerThread));
  must(hipStreamSynchronize(hipStreamPerThread));
}

Bytes::~Bytes() {
  if (memory_ == Memory::Registered) hipHostUnregister(start_);
  if (memory_ == Memory::Pageable || memory_ == Memory::Registered) {
    std::free(start_);
  } else {
    hipFree(start_);
  }
}

Hold::Hold(hipStream_t stream) {
  using Flag = decltype(released_);
  const auto wait = [](void* flag) {
    const std::unique_ptr<Flag> released(static_cast<Flag*>(flag));
    if (!eventually([&] { return (*released)->load(); })) std::abort();
  };
  must(hipLaunchHostFunc(stream, wait, new Flag(released_)));
}

bool staysBusy(hipStream_t stream) {
  hipStreamQuery(stream);
  std::this_thread::sleep_for(20ms);
  return hipStreamQuery(stream) == hipErrorNotReady;
}

void tick(void* count) { ++*static_cast<std::atomic<int>*>(count); }
