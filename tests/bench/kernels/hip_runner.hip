// Runs a problem through HIP or, when nvcc compiles this file, through CUDA.
#if defined(__HIP__)
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#define API(name) hip##name
#else
#include <cuda_fp16.h>
#define API(name) cuda##name
#endif

#include <map>
#include <stdexcept>

#include "../runner.h"
#include "independent.h"
#include "tiled.h"
#include "warps.h"

namespace bench {
namespace {

void check(API(Error_t) error) {
  if (error != API(Success)) throw std::runtime_error(API(GetErrorName)(error));
}

using Launcher = std::function<void(dim3, dim3, void* const*, int)>;

// A launch as programs write it, with a buffer for each pointer parameter.
template <class... Parameters, size_t... Index>
Launcher launcher(void (*kernel)(Parameters...), std::index_sequence<Index...>) {
  using Types = std::tuple<Parameters...>;
  return [=](dim3 blocks, dim3 threads, void* const* buffers, int size) {
    kernel<<<blocks, threads>>>(static_cast<std::tuple_element_t<Index, Types>>(buffers[Index])...,
                                size);
  };
}

template <class... Parameters>
Launcher launcher(void (*kernel)(Parameters...)) {
  return launcher(kernel, std::make_index_sequence<sizeof...(Parameters) - 1>());
}

void launchStencil(dim3 blocks, dim3 threads, void* const* buffers, int side) {
  stencil<<<blocks, threads>>>({static_cast<float*>(buffers[0]), side},
                               {static_cast<float*>(buffers[1]), side});
}

void launchBlackScholes(dim3 blocks, dim3 threads, void* const* buffers, int count) {
  const auto floats = [&](int i) { return static_cast<float*>(buffers[i]); };
  blackScholes(blocks, threads, floats(0), floats(1), floats(2), floats(3), count);
}

class DeviceJob : public Job {
 public:
  DeviceJob(const Problem& problem, Launcher launch)
      : problem_(problem), launch_(std::move(launch)) {
    for (const Bytes& bytes : problem.buffers) {
      check(API(Malloc)(&buffers_.emplace_back(), bytes.size()));
      check(API(Memcpy)(buffers_.back(), bytes.data(), bytes.size(), API(MemcpyHostToDevice)));
    }
  }

  ~DeviceJob() override {
    for (void* buffer : buffers_) (void)API(Free)(buffer);
  }

  void run(int launches) override {
    const dim3 blocks(problem_.blocks[0], problem_.blocks[1]);
    const dim3 threads(problem_.threads[0], problem_.threads[1]);
    for (int i = 0; i < launches; ++i) launch_(blocks, threads, buffers_.data(), problem_.size);
    check(API(GetLastError)());
    check(API(DeviceSynchronize)());
  }

  Bytes output() override {
    Bytes bytes(problem_.buffers.back().size());
    check(API(Memcpy)(bytes.data(), buffers_.back(), bytes.size(), API(MemcpyDeviceToHost)));
    return bytes;
  }

 private:
  const Problem& problem_;
  Launcher launch_;
  std::vector<void*> buffers_;
};

}  // namespace

extern "C" Job* API(Job)(const Problem& problem, const char* kernel) {
  const std::map<std::string, Launcher> launchers{
      {"stencil", launchStencil},         {"blackScholes", launchBlackScholes},
      {"transpose", launcher(transpose)}, {"sgemm", launcher(sgemm)},
      {"nbody", launcher(nbody)},         {"histogram", launcher(histogram)},
      {"scan", launcher(scan)},           {"softmax", launcher(softmax)},
      {"triad", launcher(triad)},         {"dgemm", launcher(dgemm)},
      {"reduce", launcher(reduce)},       {"reduceByHand", launcher(reduceByHand)},
      {"spmv", launcher(spmv)},           {"spmvByHand", launcher(spmvByHand)}};
  return new DeviceJob(problem, launchers.at(kernel));
}

}  // namespace bench
