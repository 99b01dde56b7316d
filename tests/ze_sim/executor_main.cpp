// The process that builds and runs the simulated driver's kernels, on an OpenCL CPU driver.
#include <poll.h>
#include <sys/mman.h>

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "backend/opencl/cpu/kernel_signals.h"
#include "backend/opencl/discover.h"
#include "support/error.h"
#include "support/process_state.h"
#include "ze_sim/cpu_kernel.h"
#include "ze_sim/gpu_habits.h"
#include "ze_sim/protocol.h"
#include "ze_sim/report.h"

namespace ze_sim {
namespace {

using namespace chip;

using Program = std::map<std::string, CpuKernel>;

backend::Device* device;
void* arena;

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

// The program's own pages need no grant.
void share(Message& request, Message& reply) {
  const auto range = request.take<Range>();
  const int file = open(request.take<std::string>().c_str(), O_RDWR);
  reply.put(range.start == mmap(range.start, range.bytes, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_FIXED_NOREPLACE, file, 0));
  close(file);
}

void unshare(Message& request) {
  const auto range = request.take<Range>();
  munmap(range.start, range.bytes);
}

void build(Message& request, Message& reply) try {
  const std::string module = withGpuHabits(request.take<std::string>(), arena);
  auto program = std::make_unique<Program>();
  for (const KernelCode& kernel : kernelsOf(module))
    program->try_emplace(kernel.description.name, *device, module, kernel);
  reply.put(program.release(), "");
} catch (const Error& refusal) {
  reply.put(static_cast<Program*>(nullptr), refusal.what());
}

CpuKernel& takeKernel(Message& request) {
  auto* program = request.take<Program*>();
  return program->at(request.take<std::string>());
}

void describe(Message& request, Message& reply) {
  const backend::KernelInfo& info = takeKernel(request).info();
  reply.put(KernelFacts{info.maxBlockThreads, info.sharedBytes, info.privateBytes});
}

// A fault ends every kernel under way. New launches wait until the device has recovered.
class Launches {
 public:
  // Gives the number of faults so far.
  uint64_t begin() {
    std::unique_lock lock(mutex_);
    recovered_.wait(lock, [&] { return !isFaulted_; });
    ++running_;
    return faults_;
  }

  void end(bool hasFaulted) {
    const std::lock_guard lock(mutex_);
    isFaulted_ |= hasFaulted;
    if (--running_ > 0 || !isFaulted_) return;
    device->recover();
    ++faults_;
    isFaulted_ = false;
    recovered_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable recovered_;
  int running_ = 0;
  bool isFaulted_ = false;
  uint64_t faults_ = 0;
} launches;

void launch(backend::Queue& queue, Message& request, Message& reply) {
  CpuKernel& kernel = takeKernel(request);
  const auto grid = request.take<Grid>();
  uint32_t sharedBytes = 0;
  std::vector<std::string> values;
  for (const code::Parameter& parameter : kernel.signature().parameters) {
    const bool isShared = parameter.passing == code::Passing::SharedMemory;
    if (isShared) sharedBytes = request.take<size_t>();
    values.push_back(isShared ? "" : request.take<std::string>());
    if (!isShared && values.back().size() != parameter.size)
      report("argument ", values.size() - 1, " does not fit its parameter");
  }
  std::vector<const void*> addresses;
  for (const std::string& value : values) addresses.push_back(value.data());
  std::vector<Range> ranges(request.take<size_t>());
  for (Range& range : ranges) range = request.take<Range>();

  const uint64_t faults = launches.begin();
  grants.acquire(ranges);
  Outcome outcome;
  try {
    kernel.launch(queue, {grid.groups, grid.groupSize, addresses.data(), sharedBytes}, faults);
    queue.flush();
    queue.finish();
  } catch (const Error& error) {
    if (error.failure() != Failure::IllegalAddress) report("a launch failed: ", error.what());
    outcome = {true, reinterpret_cast<void*>(backend::opencl::cpu::KernelFaults::lastAddress())};
  }
  grants.release(ranges);
  launches.end(outcome.hasFaulted);
  reply.put(outcome);
}

void serve(int channel) {
  std::unique_ptr<backend::Queue> queue;
  for (Message request; request.receive(channel);) {
    Message reply;
    const auto kind = request.take<Request>();
    if (kind == Request::Map) map(request);
    if (kind == Request::Share) share(request, reply);
    if (kind == Request::Unshare) unshare(request);
    if (kind == Request::Build) build(request, reply);
    if (kind == Request::Release) delete request.take<Program*>();
    if (kind == Request::Describe) describe(request, reply);
    if (kind == Request::Launch) {
      if (!queue) queue = device->makeQueue(backend::Priority::Normal);
      launch(*queue, request, reply);
    }
    reply.send(channel);
  }
}

bool mapArena() {
  Message request;
  if (!request.receive(kFirstChannel) || request.take<Request>() != Request::Start) return false;
  arena = request.take<void*>();
  const bool mapped =
      arena == mmap(arena, kArenaBytes, PROT_NONE, MAP_SHARED | MAP_FIXED_NOREPLACE, kArenaFile, 0);
  Message reply;
  reply.put(mapped);
  return reply.send(kFirstChannel) && mapped;
}

void openDevice() {
  const char* vendors = std::getenv("ZE_SIM_OPENCL_VENDORS");
  if (!vendors) report("ZE_SIM_OPENCL_VENDORS must name the folder of an OpenCL CPU driver");
  setenv("OCL_ICD_VENDORS", vendors, 1);
  const backend::Discovery found = backend::opencl::discover();
  if (found.candidates.empty()) report(vendors, " has no usable OpenCL driver");
  device = found.candidates.front().open().release();
}

}  // namespace
}  // namespace ze_sim

int main() {
  using namespace ze_sim;
  if (!mapArena()) return EXIT_FAILURE;
  // These settings are for the program's own runtime.
  for (const char* name : {"CHIP_LOGLEVEL", "CHIP_DUMP_IR"}) unsetenv(name);
  chip::startDriver([] {
    openDevice();
    for (int channel = 0; channel < kChannelCount; ++channel)
      std::thread(serve, kFirstChannel + channel).detach();
  });
  // Ends with the program, even in the middle of a kernel.
  for (pollfd program{kFirstChannel, POLLRDHUP}; poll(&program, 1, -1) <= 0;) {
  }
  std::quick_exit(EXIT_SUCCESS);
}
