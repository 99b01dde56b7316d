// The process that builds and runs the simulated driver's kernels, on an OpenCL CPU driver.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <poll.h>
#include <sys/mman.h>

#include <csignal>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "ze_sim/cpu_faults.h"
#include "ze_sim/protocol.h"
#include "ze_sim/report.h"

namespace ze_sim {
namespace {

cl_device_id device;
cl_context context;

void require(cl_int status, const char* call) {
  if (status != CL_SUCCESS) report("the OpenCL driver failed ", call, " with ", status);
}

void onFault(int, siginfo_t* fault, void*) {
  report("a kernel touched ", fault->si_addr,
         ", which it cannot reach: the address is outside its arguments' allocations and it lacks "
         "an indirect-access flag, or the memory is freed, ordinary host memory, or another "
         "device's");
}

void catchFaults() {
  struct sigaction action{};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
}

// The parts of the arena that kernels can touch. Idle grants are withdrawn at the next launch.
class Grants {
 public:
  void acquire(const std::vector<Range>& ranges) {
    const std::lock_guard lock(mutex_);
    for (const Range& range : ranges) ++grants_[{range.start, range.bytes}].users;
    std::erase_if(grants_, [](const auto& entry) {
      const auto& [range, grant] = entry;
      if (grant.users == 0) mprotect(range.first, range.second, PROT_NONE);
      return grant.users == 0;
    });
    for (auto& [range, grant] : grants_) {
      if (!grant.open) mprotect(range.first, range.second, PROT_READ | PROT_WRITE);
      grant.open = true;
    }
  }

  void release(const std::vector<Range>& ranges) {
    const std::lock_guard lock(mutex_);
    for (const Range& range : ranges) --grants_[{range.start, range.bytes}].users;
  }

  // The new pages start closed.
  void replace(const Range& range, int file, off_t offset) {
    const std::lock_guard lock(mutex_);
    if (mmap(range.start, range.bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, file, offset) ==
        MAP_FAILED)
      report("the executor cannot map a file into the arena");
    for (auto& [granted, grant] : grants_)
      grant.open &= granted.first < range.start || granted.first >= range.start + range.bytes;
  }

 private:
  struct Grant {
    int users = 0;
    bool open = false;
  };
  std::mutex mutex_;
  std::map<std::pair<std::byte*, size_t>, Grant> grants_;
} grants;

void map(Message& request) {
  const auto range = request.take<Range>();
  const int file = open(request.take<std::string>().c_str(), O_RDWR);
  grants.replace(range, file, request.take<off_t>());
  close(file);
}

void build(Message& request, Message& reply) {
  const std::string image = avoidCpuFaults(request.take<std::string>());
  cl_program program = clCreateProgramWithIL(context, image.data(), image.size(), nullptr);
  if (!program) return reply.put(program, "the module is not valid SPIR-V");
  const char* options = "-cl-std=CL3.0 -cl-fp32-correctly-rounded-divide-sqrt";
  if (clBuildProgram(program, 1, &device, options, nullptr, nullptr) == CL_SUCCESS) {
    return reply.put(program, "");
  }
  size_t size = 0;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  clReleaseProgram(program);
  reply.put(cl_program{}, log);
}

auto takeKernel(Message& request) {
  const auto program = request.take<cl_program>();
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(program, request.take<std::string>().c_str(), &status);
  require(status, "clCreateKernel");
  return std::unique_ptr<_cl_kernel, decltype(&clReleaseKernel)>(kernel, clReleaseKernel);
}

void describe(Message& request, Message& reply) {
  const auto kernel = takeKernel(request);
  const auto ask = [&](cl_kernel_work_group_info what) {
    uint64_t value = 0;
    require(clGetKernelWorkGroupInfo(kernel.get(), device, what, sizeof value, &value, nullptr),
            "clGetKernelWorkGroupInfo");
    return value;
  };
  reply.put(KernelFacts{ask(CL_KERNEL_WORK_GROUP_SIZE), ask(CL_KERNEL_LOCAL_MEM_SIZE),
                        ask(CL_KERNEL_PRIVATE_MEM_SIZE)});
}

cl_int setArgument(cl_kernel kernel, cl_uint index, Message& request) {
  const auto kind = request.take<ArgumentKind>();
  if (kind == ArgumentKind::Pointer) {
    return clSetKernelArgSVMPointer(kernel, index, request.take<void*>());
  }
  if (kind == ArgumentKind::SharedMemory) {
    return clSetKernelArg(kernel, index, request.take<size_t>(), nullptr);
  }
  const auto value = request.take<std::string>();
  return clSetKernelArg(kernel, index, value.size(), value.data());
}

void launch(cl_command_queue queue, Message& request) {
  const auto kernel = takeKernel(request);
  const auto grid = request.take<Grid>();
  const auto argumentCount = request.take<size_t>();
  for (cl_uint index = 0; index < argumentCount; ++index) {
    if (const cl_int status = setArgument(kernel.get(), index, request)) {
      report("argument ", index, " does not fit its parameter (OpenCL error ", status, ")");
    }
  }
  std::vector<Range> ranges(request.take<size_t>());
  for (Range& range : ranges) range = request.take<Range>();

  // The driver's compiler installs handlers of its own.
  catchFaults();
  grants.acquire(ranges);
  require(clEnqueueNDRangeKernel(queue, kernel.get(), 3, nullptr, grid.global, grid.local, 0,
                                 nullptr, nullptr),
          "clEnqueueNDRangeKernel");
  require(clFinish(queue), "clFinish");
  grants.release(ranges);
}

void serve(int channel) {
  cl_command_queue queue = nullptr;
  for (Message request; request.receive(channel);) {
    Message reply;
    const auto kind = request.take<Request>();
    if (kind == Request::Map) map(request);
    if (kind == Request::Build) build(request, reply);
    if (kind == Request::Release) clReleaseProgram(request.take<cl_program>());
    if (kind == Request::Describe) describe(request, reply);
    if (kind == Request::Launch) {
      if (!queue) queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
      launch(queue, request);
    }
    reply.send(channel);
  }
}

bool mapArena() {
  Message request;
  if (!request.receive(kFirstChannel) || request.take<Request>() != Request::Start) return false;
  void* address = request.take<void*>();
  const bool mapped = address == mmap(address, kArenaBytes, PROT_NONE,
                                      MAP_SHARED | MAP_FIXED_NOREPLACE, kArenaFile, 0);
  Message reply;
  reply.put(mapped);
  return reply.send(kFirstChannel) && mapped;
}

void openDevice() {
  const char* vendors = std::getenv("ZE_SIM_OPENCL_VENDORS");
  if (!vendors) report("ZE_SIM_OPENCL_VENDORS must name the folder of an OpenCL CPU driver");
  setenv("OCL_ICD_VENDORS", vendors, 1);
  cl_platform_id platform = nullptr;
  require(clGetPlatformIDs(1, &platform, nullptr), "clGetPlatformIDs");
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr), "clGetDeviceIDs");
  cl_int status = CL_SUCCESS;
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  require(status, "clCreateContext");
}

}  // namespace
}  // namespace ze_sim

int main() {
  using namespace ze_sim;
  if (!mapArena()) return EXIT_FAILURE;
  openDevice();
  for (int channel = 0; channel < kChannelCount; ++channel) {
    std::thread(serve, kFirstChannel + channel).detach();
  }
  // Ends with the program, even in the middle of a kernel.
  for (pollfd program{kFirstChannel, POLLRDHUP}; poll(&program, 1, -1) <= 0;) {
  }
  _exit(EXIT_SUCCESS);
}
