// What HIP remembers for each thread. Ending a thread never calls a driver.
#pragma once

#include <hip/hip_runtime_api.h>

#include <array>
#include <atomic>
#include <memory>
#include <unordered_map>
#include <vector>

#include "code/launch_facts.h"

namespace chip::core {

class Contest;
class Function;
class Stream;

struct CallConfiguration {
  dim3 grid;
  dim3 block;
  size_t sharedBytes;
  hipStream_t stream;
  std::vector<std::byte> arguments;  // from hipSetupArgument
};

// How many calls a thread has open. Only that thread writes it, but any may read it. They form a
// list that only grows, and a new thread takes one that an ended thread has left.
struct alignas(64) CallDepth {
  std::atomic<int> calls = 0;
  std::atomic<bool> isTaken = true;
  CallDepth* next = nullptr;

  static const CallDepth* first();
};

// A thread's latest launch through one tuner, and the contest that covers it, if any.
struct RecentLaunch {
  uint64_t tuner = 0;
  std::vector<uint64_t> inputs;
  code::LaunchFacts facts;
  Contest* contest = nullptr;
};

struct ThreadState {
  const uint64_t number;  // unique in the process, from 1
  CallDepth& depth;
  hipError_t lastError = hipSuccess;
  int device = 0;
  bool choseDevice = false;
  bool defaultsToOwnStream = false;  // during an _spt call
  hipStreamCaptureMode captureMode = hipStreamCaptureModeGlobal;
  std::vector<hipCtx_t> contexts;
  std::vector<CallConfiguration> configurations;

  // hipStreamPerThread for each device, by its ordinal.
  std::vector<std::shared_ptr<Stream>> streams;
  // The submission whose host function this thread is running, if any.
  const Stream* servedStream = nullptr;
  uint64_t servedTicket = 0;
  // For messages. The texts are never freed.
  const char* calledAs = nullptr;
  const char* currentCall = "exit";
  const char* lastKernel = nullptr;

  // Caches that save a launch the registry's lock and an allocation.
  std::unordered_map<const void*, Function*> functions;
  uint64_t functionsEpoch = 0;
  std::vector<const void*> parameterValues;
  std::array<RecentLaunch, 32> recentLaunches;  // direct-mapped
};

// A plain pointer stays usable in the program's own thread-local and static destructors.
extern constinit thread_local ThreadState* currentThreadState;
ThreadState& makeThreadState();

inline ThreadState& thisThread() {
  ThreadState* state = currentThreadState;
  return state ? *state : makeThreadState();
}

}  // namespace chip::core
