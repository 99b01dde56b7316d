#include <dlfcn.h>
#include <link.h>
#include <sys/resource.h>
#include <unistd.h>

#include <hip/hip_runtime_api.h>

#include "backend/opencl/driver_list.h"
#include "core/devices/survey.h"
#include "support/paths.h"
#include "support/text.h"
#include "tools/hipinfo/probe.h"

namespace chip::doctor {
namespace {

json findLoaders() {
  json loaders;
  for (const char* name : {"libze_loader.so.1", backend::opencl::kLoader}) {
    link_map* file = nullptr;
    void* library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (library && dlinfo(library, RTLD_DI_LINKMAP, &file) == 0)
      loaders[name]["path"] = file->l_name;
    else
      loaders[name]["error"] = dlerror();
  }
  return loaders;
}

json findDevices() {
  const auto [found, selection] = core::surveyDevices();
  json devices = json::array();
  for (const backend::Candidate& device : selection.devices) {
    devices.push_back({{"api", core::apiName(device)},
                       {"type", core::typeName(device)},
                       {"platform", device.info.platformName},
                       {"name", device.info.name},
                       {"version", device.info.driverVersion},
                       {"index", device.deviceIndex}});
  }
  return {{"devices", devices},
          {"whyNone", selection.whyNone.substr(0, selection.whyNone.find('\n'))},
          {"reasons", found.reasonsPassedOver}};
}

void require(hipError_t code, const char* call) {
  if (code) throw std::runtime_error(concat(call, " gave ", hipGetErrorName(code)));
}

#define CHIP_CALL(function, ...) require(function(__VA_ARGS__), #function)

json runKernels() try {
  constexpr int kThreads = 64;
  std::array<int, kThreads> results;
  hipModule_t module = nullptr;
  void* out = nullptr;
  CHIP_CALL(hipMalloc, &out, sizeof results);
  CHIP_CALL(hipModuleLoad, &module, dataFile("doctor.co").c_str());
  for (const char* name : {"doctorPlain", "doctorWarps"}) {
    hipFunction_t kernel = nullptr;
    void* arguments[] = {&out};
    CHIP_CALL(hipMemset, out, 0, sizeof results);
    CHIP_CALL(hipModuleGetFunction, &kernel, module, name);
    CHIP_CALL(hipModuleLaunchKernel, kernel, 1, 1, 1, kThreads, 1, 1, 0, nullptr, arguments,
              nullptr);
    CHIP_CALL(hipMemcpy, results.data(), out, sizeof results, hipMemcpyDeviceToHost);
    for (int i = 0; i < kThreads; ++i)
      if (results[i] != (i ^ 1)) throw std::runtime_error(concat(name, " gave a wrong result"));
  }
  return json::object();
} catch (const std::runtime_error& error) {
  return {{"error", error.what()}};
}

}  // namespace

void answerProbe(std::span<const std::string> arguments) {
  const rlimit noCoreFile{};
  setrlimit(RLIMIT_CORE, &noCoreFile);
  alarm(std::stoul(arguments[1]));
  for (const std::string& change : arguments.subspan(2)) {
    const size_t equals = change.find('=');
    unsetenv(change.substr(0, equals).c_str());
    if (equals != change.npos) setenv(change.substr(0, equals).c_str(), &change[equals + 1], 1);
  }
  const std::string& question = arguments[0];
  const json answer = question == "loaders"   ? findLoaders()
                      : question == "devices" ? findDevices()
                                              : runKernels();
  std::puts(
      concat(kAnswerMark, answer.dump(-1, ' ', false, json::error_handler_t::replace)).c_str());
  std::fflush(stdout);
}

}  // namespace chip::doctor
