// Launches a kernel as its argument says, and checks every result. life_cycle.sh watches which
// variants it gets.
#include <fstream>
#include <string>
#include <thread>

#include "tuning/buffers.h"

namespace {

// Large enough to be hot at once on a CPU too.
constexpr int kCount = 1 << 20;

// Each term sees the sum so far if `in + *shift` is `out`.
__global__ void addTerms(unsigned* out, const unsigned* in, const int* shift, int terms) {
  const int i = threadX();
  const unsigned* term = in + *shift + i;
  out[i] = 1;
  for (int round = 0; round < terms; ++round) out[i] += *term + round / 1000;
}

struct Arrays {
  unsigned* out = upload(std::vector<unsigned>(kCount));
  unsigned* in = upload(std::vector<unsigned>(kCount, 5));
  int* shift = upload(std::vector{0});

  void launch(int terms, int threads = 256, hipStream_t stream = nullptr) const {
    addTerms<<<kCount / threads, threads, 0, stream>>>(out, in, shift, terms);
  }
  void expectAll(unsigned value) const {
    EXPECT(download(out, kCount) == std::vector(kCount, value));
  }
};

// The log is this program's standard error.
bool logHas(const std::string& text) {
  std::ifstream log("/proc/self/fd/2");
  for (std::string line; std::getline(log, line);)
    if (line.find(text) != std::string::npos) return true;
  return false;
}

void repeatUntilDecided(const std::function<void()>& launch) {
  while (!logHas("when tuned")) launch();
}

__global__ void awaitFlag(int* flag) {
  while (atomicAdd(flag, 0) == 0) continue;
}

// The kernel becomes hot, and stays in use for as long as a build is put off, beside one that ends
// only after it.
void runBesideWaiter(const Arrays& arrays) {
  hipStream_t waiting, working;
  OK(hipStreamCreateWithFlags(&waiting, hipStreamNonBlocking));
  OK(hipStreamCreateWithFlags(&working, hipStreamNonBlocking));
  int* flag = upload(std::vector{0});
  arrays.launch(3);
  OK(hipMemset(arrays.shift, 0, sizeof(int)));
  OK(hipDeviceSynchronize());
  awaitFlag<<<1, 1, 0, waiting>>>(flag);
  for (int launch = 0; launch < 16; ++launch) {
    arrays.launch(3, 256, working);
    OK(hipStreamSynchronize(working));
    if (launch >= 10) std::this_thread::sleep_for(std::chrono::milliseconds(250));
  }
  OK(hipMemsetAsync(flag, 1, sizeof(int), working));
  OK(hipDeviceSynchronize());
  arrays.expectAll(16);
}

// The same addresses become one allocation, in which the two pointers meet.
void reallocateUnderGraph(const Arrays& arrays) {
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamCreate(&stream));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  arrays.launch(3, 256, stream);
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  for (int launch = 0; launch < 8; ++launch) OK(hipGraphLaunch(executable, stream));
  arrays.expectAll(16);

  OK(hipFree(arrays.out));
  OK(hipFree(arrays.in));
  unsigned* both = upload(std::vector<unsigned>(2 * size_t{kCount}));
  EXPECT(both == arrays.out && both + kCount == arrays.in);
  const int shift = -kCount;
  OK(hipMemcpy(arrays.shift, &shift, sizeof shift, hipMemcpyHostToDevice));
  OK(hipGraphLaunch(executable, stream));
  arrays.expectAll(8);
}

}  // namespace

int main(int argc, char** argv) {
  EXPECT(argc == 2);
  const std::string mode = argv[1];
  // The arrays are then neighbours in one slab.
  OK(hipFree(upload(std::vector<unsigned>(3 * size_t{kCount}))));
  const Arrays arrays;
  if (mode == "graph") {
    reallocateUnderGraph(arrays);
  } else if (mode == "waiter") {
    runBesideWaiter(arrays);
  } else if (mode == "decide") {
    repeatUntilDecided([&] {
      arrays.launch(3);
      arrays.expectAll(16);
    });
  } else if (mode == "few") {
    for (int launch = 0; launch < 7; ++launch) {
      std::this_thread::sleep_for(std::chrono::milliseconds(110));
      arrays.launch(3);
    }
    arrays.expectAll(16);
  } else if (mode == "sweep") {
    for (int terms = 1; terms <= 12; ++terms) {
      for (int launch = 0; launch < 10; ++launch) arrays.launch(terms);
      arrays.expectAll(1 + 5 * terms);
    }
  } else {
    for (int launch = std::stoi(mode); launch > 0; --launch) arrays.launch(3);
    arrays.expectAll(16);
  }
  return pass();
}
