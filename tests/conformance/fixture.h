// What the conformance tests share.
#pragma once

#include <hip/hip_runtime_api.h>

#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "conformance/kernels.h"

template <>
struct Catch::StringMaker<hipError_t> {
  static std::string convert(hipError_t code) { return hipGetErrorName(code); }
};

#define OK(...) REQUIRE((__VA_ARGS__) == hipSuccess)
#define FAILS(code, ...) CHECK((__VA_ARGS__) == (code))
#define INVALID(...) FAILS(hipErrorInvalidValue, __VA_ARGS__)

// Catch2's assertions are for one thread. Helpers and other threads throw instead.
void must(hipError_t code, int line = __builtin_LINE());
void expect(bool condition, int line = __builtin_LINE());

// Runs work(0) to work(count - 1) at once, and fails the test if any of them throws.
void inThreads(int count, const std::function<void(int)>& work);
// Whether the condition comes true within a time that only a hang would take.
bool eventually(const std::function<bool()>& condition);

hipDeviceProp_t properties(int device = 0);
int attribute(hipDeviceAttribute_t which);
size_t freeMemory();
// A GPU's driver takes and gives back a little by itself, for queues and code.
inline constexpr size_t kDriverBytes = 32 << 20;
// A file in this program's folder.
std::string beside(const std::string& name);

// The value that a call gives through its first parameter.
template <class T, class... Parameters, class... Arguments>
T given(hipError_t (*call)(T*, Parameters...), Arguments... arguments) {
  T result{};
  must(call(&result, arguments...));
  return result;
}

// The same for its last parameter.
template <class T, class Handle>
T asked(hipError_t (*call)(Handle, T*), std::type_identity_t<Handle> handle) {
  T result{};
  must(call(handle, &result));
  return result;
}

struct Shape {
  hipStream_t stream = nullptr;
  dim3 grid;
  dim3 block;
  size_t sharedBytes = 0;
};

template <class... Parameters>
hipError_t launch(void (*kernel)(Parameters...), const Shape& shape,
                  std::type_identity_t<Parameters>... arguments) {
  void* addresses[] = {&arguments..., nullptr};
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), shape.grid, shape.block, addresses,
                         shape.sharedBytes, shape.stream);
}

// A handle that is destroyed with its scope.
template <class Handle, hipError_t (*kDestroy)(Handle)>
struct Scoped {
  Handle handle = nullptr;

  Scoped() = default;
  Scoped(const Scoped&) = delete;
  ~Scoped() {
    if (handle) kDestroy(handle);
  }
  operator Handle() const { return handle; }
};

struct Stream : Scoped<hipStream_t, hipStreamDestroy> {
  explicit Stream(unsigned flags = hipStreamDefault) {
    must(hipStreamCreateWithFlags(&handle, flags));
  }
};

struct Event : Scoped<hipEvent_t, hipEventDestroy> {
  explicit Event(unsigned flags = hipEventDefault) {
    must(hipEventCreateWithFlags(&handle, flags));
  }
};

struct Graph : Scoped<hipGraph_t, hipGraphDestroy> {
  Graph() { must(hipGraphCreate(&handle, 0)); }
  // What `record` submits to the stream.
  Graph(hipStream_t stream, const std::function<void()>& record);
};

struct Executable : Scoped<hipGraphExec_t, hipGraphExecDestroy> {
  explicit Executable(hipGraph_t graph, unsigned flags = 0) {
    must(hipGraphInstantiateWithFlags(&handle, graph, flags));
  }
  // Launches it and waits.
  void run(hipStream_t stream = nullptr) const;
};

enum class Memory { Device, Pinned, Managed, Registered, Pageable };

// Starts as zeros.
class Bytes {
 public:
  Bytes(size_t size, Memory memory);
  ~Bytes();
  Bytes(const Bytes&) = delete;

 protected:
  void* start_ = nullptr;
  const size_t size_;
  const Memory memory_;
};

template <class T = int>
class Buffer : Bytes {
 public:
  explicit Buffer(size_t count = 1, Memory memory = Memory::Device)
      : Bytes(count * sizeof(T), memory) {}
  explicit Buffer(const std::vector<T>& values, Memory memory = Memory::Device)
      : Buffer(values.size(), memory) {
    must(hipMemcpy(start_, values.data(), size_, hipMemcpyDefault));
  }

  T* get() const { return static_cast<T*>(start_); }
  operator T*() const { return get(); }
  size_t bytes() const { return size_; }

  // Both read in the null stream.
  std::vector<T> values() const {
    std::vector<T> copy(size_ / sizeof(T));
    must(hipMemcpy(copy.data(), start_, size_, hipMemcpyDefault));
    return copy;
  }
  T value() const { return values().front(); }
};

template <class T = int>
std::vector<T> counting(size_t count, int first = 0) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(static_cast<long long>(i) + first);
  return values;
}

// Holds a stream up until it is released or leaves its scope.
class Hold {
 public:
  explicit Hold(hipStream_t stream);
  ~Hold() { release(); }
  void release() { *released_ = true; }

 private:
  std::shared_ptr<std::atomic<bool>> released_ = std::make_shared<std::atomic<bool>>(false);
};

// Whether the stream is still not done after long enough to have finished if it could.
bool staysBusy(hipStream_t stream);

// A host function that adds one to the std::atomic<int> that it is given.
void tick(void* count);
