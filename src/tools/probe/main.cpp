// chip-probe BUILD_IDENTITY INTRINSIC with|without
// Runs a kernel on one device, with or without an LLVM intrinsic, and prints "passed" if the result
// is right. See core/kernels/driver_probe.h.
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "core/devices/device_list.h"
#include "core/devices/failures.h"
#include "core/kernels/driver_probe.h"
#include "core/kernels/module.h"
#include "core/launch/launch.h"
#include "core/memory/malloc.h"
#include "core/streams/stream_set.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/settings.h"

namespace {

using namespace chip;
using namespace chip::core;

constexpr unsigned kSecondsAllowed = 120;

class Probe {
 public:
  explicit Probe(Device& device) : device_(device) {}

  bool masksAccesses() {
    constexpr int kThreads = 32, kRows = 3, kCount = kThreads * kRows, kSpacing = 8;
    auto* sums = allocate<float>(size_t{kSpacing} * kCount);
    auto* counts = allocate<unsigned char>(kCount);
    auto* terms = allocate<int>(kCount);
    for (int i = 0; i < kCount; ++i) {
      terms[i] = i * i / 7;
      sums[size_t{kSpacing} * i] = counts[i] = i;
    }
    run("addWhereOdd", kThreads, sums, counts, terms, kRows);
    for (int i = 0; i < kCount; ++i) {
      const int isOdd = terms[i] % 2;
      if (sums[size_t{kSpacing} * i] != static_cast<float>(i + isOdd * terms[i]) ||
          counts[i] != i + isOdd)
        return false;
    }
    return true;
  }

  // The stand-in for a counter starts again in each launch.
  bool readsClock(bool mustAdvance) {
    auto* readings = allocate<long long>(2);
    readings[0] = readings[1] = 0;
    run("readClock", 1, readings);
    run("readClock", 1, readings + 1);
    return readings[0] > 0 && readings[1] >= readings[0] + mustAdvance;
  }

 private:
  template <class T>
  T* allocate(size_t count) {
    return static_cast<T*>(allocateMemory(device_, backend::MemoryKind::Host, count * sizeof(T)));
  }

  void run(const char* name, unsigned threads, auto... arguments) {
    Function* kernel = module_->function(name);
    require(kernel, hipErrorNotFound);
    void* addresses[] = {&arguments...};
    Stream& stream = streamsOf(device_).null();
    launch(stream, *kernel, {1, threads}, addresses);
    stream.synchronize();
  }

  Device& device_;
  const std::shared_ptr<Module> module_ = Module::load(readFile(dataFile("probe.co")));
};

// The program's diagnostics and cache are not for these kernels, and a crash is only an answer.
void isolate() {
  for (const Setting setting :
       {Setting::LogLevel, Setting::Check, Setting::Trace, Setting::DumpSpirv, Setting::DumpIr})
    unsetenv(settingName(setting));
  setenv(settingName(Setting::CacheMegabytes), "0", 1);
  const rlimit noCoreFile{};
  setrlimit(RLIMIT_CORE, &noCoreFile);
  alarm(kSecondsAllowed);
}

bool passes(std::string_view identity, std::string_view name, bool usesIntrinsic) try {
  const std::span<Device* const> all = devices();
  const auto device = std::ranges::find_if(
      all, [&](const Device* one) { return one->info().buildIdentity == identity; });
  if (device == all.end()) refuse(hipErrorNoDevice, "the device is not there", LogLevel::Error);
  const auto* probed = std::ranges::find(kIntrinsics, name, &Intrinsic::name);
  if (probed == kIntrinsics.end()) refuse(hipErrorNotFound, "no such intrinsic", LogLevel::Error);
  for (const Intrinsic& intrinsic : kIntrinsics)
    assumeIntrinsic(**device, intrinsic, usesIntrinsic && &intrinsic == probed);
  Probe probe(**device);
  return probed->isUsable == &code::Target::cycleCounter ? probe.readsClock(usesIntrinsic)
                                                         : probe.masksAccesses();
} catch (...) {
  reportException("chip-probe");
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("usage: chip-probe BUILD_IDENTITY INTRINSIC with|without\n", stderr);
    return EXIT_FAILURE;
  }
  isolate();
  const bool passed = passes(argv[1], argv[2], argv[3] == std::string_view("with"));
  std::puts(passed ? "passed" : "failed");
  std::fflush(stdout);
  // A driver may print or hang as it unloads.
  std::quick_exit(passed ? EXIT_SUCCESS : EXIT_FAILURE);
}
