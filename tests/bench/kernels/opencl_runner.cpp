// Runs a problem's OpenCL C kernel on the raw driver.
#include <CL/cl.h>

#include <stdexcept>

#include "../runner.h"
#include "bench/opencl_device.h"

namespace bench {
namespace {

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
constexpr char kSource[] = {
#embed "sizes.h"
    ,
#embed "twins.cl"
    , 0};

void check(cl_int error) {
  if (error != CL_SUCCESS) throw std::runtime_error("OpenCL error " + std::to_string(error));
}

// Calls a function whose last parameter receives the error.
template <class Function, class... Arguments>
auto create(Function function, Arguments... arguments) {
  cl_int error = CL_SUCCESS;
  const auto object = function(arguments..., &error);
  check(error);
  return object;
}

struct Driver {
  Driver() {
    const char* source = kSource;
    program = create(clCreateProgramWithSource, context, 1, &source, nullptr);
    if (clBuildProgram(program, 1, &device, "", nullptr, nullptr) == CL_SUCCESS) return;
    std::array<char, 4096> log{};
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
    throw std::runtime_error(std::string("the driver cannot build twins.cl: ") + log.data());
  }

  cl_device_id device = deviceOfHip();
  cl_context context = create(clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  cl_command_queue queue = create(clCreateCommandQueueWithProperties, context, device, nullptr);
  cl_program program;
};

class OpenClJob : public Job {
 public:
  OpenClJob(const Driver& driver, const Problem& problem, const char* name)
      : queue_(driver.queue),
        problem_(problem),
        kernel_(create(clCreateKernel, driver.program, name)) {
    for (const Bytes& bytes : problem.buffers) {
      buffers_.push_back(create(clCreateBuffer, driver.context, CL_MEM_COPY_HOST_PTR, bytes.size(),
                                const_cast<char*>(bytes.data())));
      check(clSetKernelArg(kernel_, buffers_.size() - 1, sizeof(cl_mem), &buffers_.back()));
    }
    cl_uint parameters = 0;
    check(clGetKernelInfo(kernel_, CL_KERNEL_NUM_ARGS, sizeof parameters, &parameters, nullptr));
    for (cl_uint index = buffers_.size(); index < parameters; ++index)
      check(clSetKernelArg(kernel_, index, sizeof problem.size, &problem.size));
  }

  ~OpenClJob() override {
    clReleaseKernel(kernel_);
    for (cl_mem buffer : buffers_) clReleaseMemObject(buffer);
  }

  void run(int launches) override {
    const size_t local[] = {problem_.threads[0], problem_.threads[1]};
    const size_t global[] = {problem_.blocks[0] * local[0], problem_.blocks[1] * local[1]};
    for (int i = 0; i < launches; ++i)
      check(
          clEnqueueNDRangeKernel(queue_, kernel_, 2, nullptr, global, local, 0, nullptr, nullptr));
    check(clFinish(queue_));
  }

  Bytes output() override {
    Bytes bytes(problem_.buffers.back().size());
    check(clEnqueueReadBuffer(queue_, buffers_.back(), CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                              nullptr, nullptr));
    return bytes;
  }

 private:
  cl_command_queue queue_;
  const Problem& problem_;
  cl_kernel kernel_;
  std::vector<cl_mem> buffers_;
};

}  // namespace

Job* openClJob(const Problem& problem, const char* kernel) {
  static const Driver driver;
  return new OpenClJob(driver, problem, kernel);
}

}  // namespace bench
