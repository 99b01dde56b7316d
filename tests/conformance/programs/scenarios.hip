// Whole processes for the tests of exit, faults and messages. SCENARIO chooses one.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <map>
#include <string>
#include <thread>

#include "check.h"

__global__ void store(int* out, int value) { *out = value; }
__global__ void keepAddress(uintptr_t* out, const char* pointer) { *out = uintptr_t(pointer); }
__global__ void greet(int number) { printf("greeting %d\n", number); }
__global__ void insist(int value) { assert(value == 0); }
__global__ void halve(double* value) { *value /= 2; }
__global__ void spin(volatile int* stop) {
  while (!*stop) {
  }
}

static std::string scenario() { return std::getenv("SCENARIO"); }

static void storeAndCheck(int* device, int value) {
  store<<<1, 1>>>(device, value);
  EXPECT(download(device, 1)[0] == value);
}

// Uses HIP before and after main.
static struct Early {
  int* device = nullptr;
  Early() {
    if (scenario() == "statics") storeAndCheck(device = upload(std::vector<int>(1)), 1);
  }
  ~Early() {
    if (!device) return;
    storeAndCheck(device, 2);
    OK(hipFree(device));
    std::puts("destructor ran");
  }
} early;

// Made before the runtime starts, so destroyed after it has shut down.
static struct Late {
  void* block = nullptr;
  hipStream_t stream = nullptr;
  ~Late() {
    if (!block) return;
    OK(hipStreamSynchronize(stream));
    OK(hipStreamDestroy(stream));
    OK(hipFree(block));
    EXPECT(hipMalloc(&block, 4) == hipErrorDeinitialized && !hipFree(nullptr));
    std::puts("destructor ran");
  }
} late;

static void startBusyThreads() {
  static std::atomic<int> running = 0;
  for (int i = 0; i < 4; ++i) {
    std::thread([] {
      int* device = nullptr;
      for (int round = 0;; ++round) {
        hipMalloc(&device, 4);
        store<<<1, 1, 0, hipStreamPerThread>>>(device, round);
        hipLaunchHostFunc(hipStreamPerThread, [](void*) {}, nullptr);
        hipFree(device);
        if (round == 0) ++running;
      }
    }).detach();
  }
  while (running < 4) std::this_thread::yield();
}

static void report(const char* what, hipError_t code) {
  std::printf("%s: %s\n", what, hipGetErrorName(code));
}

static const std::map<std::string, void (*)()> kScenarios = {
    {"statics", [] {}},
    {"late_destructor",
     [] {
       OK(hipMalloc(&late.block, 4));
       OK(hipStreamCreate(&late.stream));
     }},
    {"busy_threads", startBusyThreads},
    {"exit_from_thread",
     [] {
       startBusyThreads();
       std::thread([] { std::exit(pass()); }).join();
     }},
    {"in_flight",
     [] {
       int* word = upload(std::vector<int>(1));
       OK(hipStreamWaitValue32(nullptr, word, 1, hipStreamWaitValueEq));
       for (int i = 0; i < 100; ++i) store<<<1, 1>>>(word, i);
       greet<<<1, 1>>>(7);
     }},
    {"endless_kernel", [] { spin<<<1, 1>>>(upload(std::vector<int>(1))); }},
    {"after_reset",
     [] {
       storeAndCheck(upload(std::vector<int>(1)), 3);
       OK(hipDeviceReset());
     }},
    {"fork",
     [] {
       storeAndCheck(upload(std::vector<int>(1)), 3);
       greet<<<1, 1>>>(7);
       int status = -1;
       const pid_t child = fork();
       if (child == 0) _exit(hipMemset(nullptr, 0, 0) != hipErrorDeinitialized);
       EXPECT(waitpid(child, &status, 0) == child && status == 0);
     }},
    {"child_exits",
     [] {
       int* stop = nullptr;
       OK(hipHostMalloc(&stop, sizeof(int)));
       *stop = 0;
       spin<<<1, 1>>>(stop);
       usleep(200'000);
       int status = -1;
       const pid_t child = fork();
       if (child == 0) std::exit(0);
       EXPECT(waitpid(child, &status, 0) == child && status == 0);
       __atomic_store_n(stop, 1, __ATOMIC_RELAXED);
       OK(hipDeviceSynchronize());
     }},
    {"one_kernel",
     [] {
       int* device = nullptr;
       report("malloc", hipMalloc(&device, 4));
       store<<<1, 1>>>(device, 1);
       report("launch", hipGetLastError());
       report("wait", hipDeviceSynchronize());
       report("again", hipDeviceSynchronize());
     }},
    {"outside_pointer",
     [] {
       uintptr_t* out = upload(std::vector<uintptr_t>(1));
       int* word = nullptr;
       OK(hipHostMalloc(&word, sizeof *word));
       *word = 0;
       // The launch is queued behind the wait, so a backend submits it later.
       OK(hipStreamWaitValue32(nullptr, word, 1, hipStreamWaitValueEq));
       keepAddress<<<1, 1>>>(out, reinterpret_cast<char*>(0x1234));
       *static_cast<volatile int*>(word) = 1;
       EXPECT(download(out, 1)[0] == 0x1234);
     }},
    {"freed_pointer",
     [] {
       uintptr_t* out = upload(std::vector<uintptr_t>(1));
       char* block = nullptr;
       OK(hipMalloc(&block, 8 << 20));
       hipGraph_t graph;
       hipGraphExec_t executable;
       OK(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeGlobal));
       keepAddress<<<1, 1, 0, hipStreamPerThread>>>(out, block);
       OK(hipStreamEndCapture(hipStreamPerThread, &graph));
       OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
       for (int i = 0; i < 5; ++i) OK(hipGraphLaunch(executable, nullptr));  // until it is recorded
       OK(hipFree(block));
       OK(hipDeviceGraphMemTrim(0));  // which gives the block's slab back to the driver
       OK(hipMemset(out, 0, sizeof *out));
       OK(hipGraphLaunch(executable, nullptr));
       EXPECT(download(out, 1)[0] == uintptr_t(block));
     }},
    {"module",
     [] {
       hipModule_t module;
       hipFunction_t kernel;
       OK(hipModuleLoad(&module, std::getenv("MODULE")));
       OK(hipModuleGetFunction(&kernel, module, "shuffle"));
       int* values = upload(std::vector<int>(32));
       void* arguments[] = {&values};
       for (const char* attempt : {"launch", "again"})
         report(attempt,
                hipModuleLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr));
       hipGetLastError();
       storeAndCheck(values, 6);
     }},
    {"assert",
     [] {
       insist<<<1, 1>>>(1);
       report("wait", hipDeviceSynchronize());
       report("again", hipStreamSynchronize(nullptr));
       OK(hipDeviceReset());
       hipGetLastError();
       storeAndCheck(upload(std::vector<int>(1)), 4);
     }},
    {"overflow",
     [] {
       OK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 1024));
       greet<<<1, 100>>>(7);
       OK(hipDeviceSynchronize());
       EXPECT(hipDeviceSetLimit(hipLimitPrintfFifoSize, 2048) == hipErrorInvalidValue);
     }},
    {"beyond_device",
     [] {
       halve<<<1, 1>>>(upload(std::vector<double>(1)));
       report("doubles", hipGetLastError());
       store<<<1, 1000>>>(upload(std::vector<int>(1)), 0);
       report("block", hipGetLastError());
       storeAndCheck(upload(std::vector<int>(1)), 5);
     }},
    {"wait_in_callback",
     [] {
       static std::atomic<bool> isQueued = false;
       const auto wait = [](void*) {
         isQueued.wait(false);
         report("wait", hipDeviceSynchronize());
         // So many make this thread the stream's only user, which waits in another way.
         for (int i = 0; i < 100; ++i) OK(hipLaunchHostFunc(nullptr, [](void*) {}, nullptr));
         report("again", hipDeviceSynchronize());
       };
       OK(hipLaunchHostFunc(nullptr, wait, nullptr));
       isQueued = true;
       isQueued.notify_one();
       OK(hipDeviceSynchronize());
     }},
    {"stale_registration",
     [] {
       void *block = nullptr, *again = nullptr;
       OK(hipMallocAsync(&block, 64, nullptr));
       OK(hipFreeAsync(block, nullptr));
       OK(hipHostRegister(block, 64, 0));
       report("registered", hipMallocAsync(&again, 64, nullptr));
       OK(hipHostUnregister(block));
       report("unregistered", hipMallocAsync(&again, 64, nullptr));
       EXPECT(again == block);
     }},
};

int main() {
  kScenarios.at(scenario())();
  return pass();
}
