// What the samples share: error checks, device arrays and the verdict.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                               \
  do {                                                                                            \
    const hipError_t error = (call);                                                              \
    if (error != hipSuccess) {                                                                    \
      std::fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, #call, hipGetErrorName(error)); \
      std::exit(EXIT_FAILURE);                                                                    \
    }                                                                                             \
  } while (0)

template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(size_t count) : count_(count) { CHECK(hipMalloc(&data_, bytes())); }
  explicit DeviceArray(const std::vector<T>& host) : DeviceArray(host.size()) {
    CHECK(hipMemcpy(data_, host.data(), bytes(), hipMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray&) = delete;
  ~DeviceArray() { CHECK(hipFree(data_)); }

  T* data() const { return data_; }
  size_t bytes() const { return count_ * sizeof(T); }

  std::vector<T> toHost() const {
    std::vector<T> host(count_);
    CHECK(hipMemcpy(host.data(), data_, bytes(), hipMemcpyDeviceToHost));
    return host;
  }

 private:
  T* data_ = nullptr;
  size_t count_;
};

inline hipDeviceProp_t printDevice() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  std::printf("Device: %s\n", device.name);
  return device;
}

inline unsigned blocksFor(size_t count, unsigned threads) {
  return static_cast<unsigned>((count + threads - 1) / threads);
}

// Prints how many results differ from the host's, and gives the exit status.
template <class T>
int verdict(const char* what, const std::vector<T>& got, const std::vector<T>& want) {
  size_t wrong = 0;
  for (size_t i = 0; i < want.size(); ++i) wrong += got[i] != want[i];
  std::printf("%s: %zu of %zu results match the host's: %s\n", what, want.size() - wrong,
              want.size(), wrong == 0 ? "PASS" : "FAIL");
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
