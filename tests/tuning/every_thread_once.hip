// A tuned kernel regroups its blocks, and on a CPU draws their numbers from counters. Each thread
// must still run once, in any grid, beside other streams, and in graphs.
#include "tuning/buffers.h"

namespace {

constexpr unsigned kRounds = 12;

__device__ __noinline__ unsigned blockInGrid() {
  return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__global__ void visit(unsigned* visits) {
  const unsigned thread = blockInGrid() * blockDim.x + threadIdx.x;
  atomicAdd(visits + thread, thread + 1);
}

struct Job {
  explicit Job(dim3 grid) : grid(grid) {
    OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  }

  void launch() const { visit<<<grid, kThreads, 0, stream>>>(visits); }

  hipGraphExec_t captureTwoLaunches() const {
    hipGraph_t graph;
    hipGraphExec_t executable;
    OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    launch();
    launch();
    OK(hipStreamEndCapture(stream, &graph));
    OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
    return executable;
  }

  void expectLaunches(unsigned launches) const {
    std::vector<unsigned> wanted(count);
    for (unsigned thread = 0; thread < count; ++thread) wanted[thread] = (thread + 1) * launches;
    EXPECT(download(visits, count) == wanted);
  }

  static constexpr unsigned kThreads = 64;
  dim3 grid;
  unsigned count = grid.x * grid.y * grid.z * kThreads;
  unsigned* visits = upload(std::vector<unsigned>(count));
  hipStream_t stream = nullptr;
};

}  // namespace

int main() {
  const std::vector<Job> jobs{Job({1}), Job({5, 3}), Job({3, 67, 5}), Job({6151})};
  OK(hipDeviceSynchronize());
  for (unsigned round = 0; round < kRounds; ++round)
    for (const Job& job : jobs) job.launch();
  OK(hipDeviceSynchronize());
  for (const Job& job : jobs) job.expectLaunches(kRounds);

  // Each graph moves from stream to stream, and is destroyed while it runs.
  for (const Job& job : jobs) {
    hipGraphExec_t executable = job.captureTwoLaunches();
    for (unsigned round = 0; round < kRounds; ++round) {
      OK(hipGraphLaunch(executable, jobs[round % jobs.size()].stream));
      job.launch();
    }
    OK(hipGraphExecDestroy(executable));
  }
  OK(hipDeviceSynchronize());
  for (const Job& job : jobs) job.expectLaunches(4 * kRounds);
  return pass();
}
