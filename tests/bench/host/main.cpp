// bench-host [--check | --unchecked] [GROUP...]: the host's costs, each beside its baseline.
// --check runs small sizes and only checks results; --unchecked is for a driver that runs nothing.
#include <dlfcn.h>

#include <algorithm>
#include <set>

#include "bench/host/report.h"
#include "bench/opencl_device.h"

namespace bench {
namespace {

using Group = std::pair<std::string, void (*)(const Session&)>;

const Group kGroups[] = {{"launches", reportLaunches}, {"graphs", reportGraphs},
                         {"threads", reportThreads},   {"allocation", reportAllocation},
                         {"copies", reportCopies},     {"start", reportStart},
                         {"scaling", reportScaling},   {"free", reportFreeMemory},
                         {"calls", reportSmallCalls},  {"whole", reportWholeProgram}};

// On NVIDIA's GPUs, linking to chipDeviceGetNative or calling it would change what hipMalloc gives.
chipNativeDevice nativeDevice(bool isNvidia) {
  chipNativeDevice native{.api = chipNativeApiOpenCL};
  if (isNvidia)
    native.device = deviceOfHip();
  else
    must(reinterpret_cast<decltype(&chipDeviceGetNative)>(
        dlsym(RTLD_DEFAULT, "chipDeviceGetNative"))(&native, 0));
  return native;
}

void run(std::set<std::string> wanted) {
  const Mode mode = wanted.erase("--check")       ? Mode::CheckOnly
                    : wanted.erase("--unchecked") ? Mode::TimeOnly
                                                  : Mode::Time;
  for (const std::string& name : wanted) {
    if (std::ranges::count(kGroups, name, &Group::first)) continue;
    std::string message = "there is no group '" + name + "'. The choices:";
    for (const Group& group : kGroups) message += ' ' + group.first;
    throw std::runtime_error(message);
  }
  hipDeviceProp_t device;
  must(hipGetDeviceProperties(&device, 0));
  const bool isNvidia = std::string(device.name).starts_with("NVIDIA");
  const chipNativeDevice native = nativeDevice(isNvidia);
  const bool isOpenCl = native.api == chipNativeApiOpenCL;
  const bool hasCuda = isNvidia && mode == Mode::Time;
  const Session session{
      mode, isOpenCl ? rawOpenCl(native) : rawLevelZero(),
      hasCuda ? fromCudaLibrary<decltype(cudaRuntime)>("cudaRuntime")() : nullptr};

  std::printf("Device: %s, through %s\n", device.name, isOpenCl ? "OpenCL" : "Level Zero");
  if (mode != Mode::CheckOnly) {
    std::printf("%-40s %-12s %11s %11s %s\n", "Operation", "Baseline", "CHIP, us", "Base, us",
                " Time ratio (quartiles) Target");
  }
  for (const auto& [name, report] : kGroups) {
    if (wanted.empty() || wanted.contains(name)) report(session);
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  if (argc == 4 && argv[1] == std::string("--scale")) {
    bench::measureScaling(argv[2], std::stoi(argv[3]));
  } else {
    bench::run({argv + 1, argv + argc});
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench-host: %s\n", error.what());
  return 1;
}
