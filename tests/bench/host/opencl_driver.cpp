// The raw OpenCL driver, used as cheaply as it can be: a launch sets only the argument that
// changed.
#include <CL/cl.h>

#include <utility>

#include "bench/host/driver.h"

namespace bench {
namespace {

const std::string kSource =
    "kernel void empty() {}\n"
    "kernel void next(global uint* word, uint term) { *word = *word * " +
    std::to_string(contract::kStepFactor) + " + term; }";

struct Site {
  cl_device_id device;
  cl_context context;
  cl_program program;
};

class OpenClLane final : public Lane {
 public:
  explicit OpenClLane(const Site& site)
      : site_(site),
        queue_(clCreateCommandQueueWithProperties(site.context, site.device, nullptr, nullptr)),
        empty_(clCreateKernel(site.program, "empty", nullptr)),
        step_(clCreateKernel(site.program, "next", nullptr)),
        word_(clSVMAlloc(site.context, CL_MEM_READ_WRITE, sizeof(unsigned), 0)) {
    const unsigned zero = 0;
    expect(!clEnqueueSVMMemcpy(queue_, CL_TRUE, word_, &zero, sizeof zero, 0, nullptr, nullptr));
    expect(!clSetKernelArgSVMPointer(step_, 0, word_));
  }

  ~OpenClLane() override {
    clFinish(queue_);
    if (latest_) clReleaseEvent(latest_);
    clSVMFree(site_.context, word_);
    for (cl_kernel kernel : {empty_, step_}) clReleaseKernel(kernel);
    clReleaseCommandQueue(queue_);
  }

  void launchEmpty(int count) override {
    for (int i = 0; i < count; ++i) launch(empty_);
  }

  void record(int count) override {
    if (!isProfiling_) startProfiling();
    for (int i = 0; i < count; ++i) {
      cl_event event = nullptr;
      expect(!clEnqueueMarkerWithWaitList(queue_, 0, nullptr, &event));
      if (cl_event earlier = std::exchange(latest_, event)) clReleaseEvent(earlier);
    }
  }

  void wait() override { expect(!clFinish(queue_)); }

 private:
  void launch(cl_kernel kernel) {
    const size_t one = 1;
    expect(!clEnqueueNDRangeKernel(queue_, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr));
  }

  void submitSteps(int count) override {
    for (int term = 0; term < count; ++term) {
      expect(!clSetKernelArg(step_, 1, sizeof term, &term));
      launch(step_);
    }
  }

  unsigned word() override {
    unsigned value = 0;
    expect(!clEnqueueSVMMemcpy(queue_, CL_TRUE, &value, word_, sizeof value, 0, nullptr, nullptr));
    return value;
  }

  void startProfiling() {
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    wait();
    clReleaseCommandQueue(queue_);
    queue_ = clCreateCommandQueueWithProperties(site_.context, site_.device, properties, nullptr);
    isProfiling_ = true;
  }

  const Site site_;
  cl_command_queue queue_;
  cl_kernel empty_;
  cl_kernel step_;
  void* word_;
  cl_event latest_ = nullptr;  // kept, as it must be to be of any use
  bool isProfiling_ = false;
};

class RawOpenCl final : public RawDriver {
 public:
  explicit RawOpenCl(cl_device_id device) {
    const char* source = kSource.c_str();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    site_ = {device, context, clCreateProgramWithSource(context, 1, &source, nullptr, nullptr)};
    expect(!clBuildProgram(site_.program, 1, &device, "", nullptr, nullptr));
  }

  std::unique_ptr<Lane> makeLane() override { return std::make_unique<OpenClLane>(site_); }

  void allocateAndFree(size_t bytes, int count) override {
    for (int i = 0; i < count; ++i) {
      void* block = clSVMAlloc(site_.context, CL_MEM_READ_WRITE, bytes, 0);
      expect(block);
      clSVMFree(site_.context, block);
    }
  }

 private:
  Site site_;
};

}  // namespace

std::unique_ptr<RawDriver> rawOpenCl(const chipNativeDevice& native) {
  return std::make_unique<RawOpenCl>(static_cast<cl_device_id>(native.device));
}

}  // namespace bench
