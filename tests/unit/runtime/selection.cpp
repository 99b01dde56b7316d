#include "core/devices/selection.h"

#include <catch2/catch_test_macros.hpp>

namespace {

using chip::backend::Api;
using chip::backend::Candidate;
using chip::backend::DeviceType;
using chip::core::DeviceFilter;
using chip::core::selectDevices;

Candidate device(const char* name, Api api, DeviceType type, const char* platform,
                 uint32_t platformIndex, uint32_t bus, bool integrated = false) {
  Candidate candidate{
      {.api = api, .type = type, .name = name, .platformName = platform, .integrated = integrated},
      platformIndex};
  if (bus) candidate.info.pci = {.bus = bus};
  return candidate;
}

const chip::backend::Discovery kMachine{
    {device("cpu", Api::OpenCL, DeviceType::Cpu, "Portable Computing Language", 0, 0, true),
     device("iris-cl", Api::OpenCL, DeviceType::Gpu, "Intel(R) OpenCL Graphics", 1, 2, true),
     device("h100", Api::OpenCL, DeviceType::Gpu, "NVIDIA CUDA", 2, 7),
     device("iris-ze", Api::LevelZero, DeviceType::Gpu, "Level Zero", 0, 2, true)},
    {"Clover takes no SPIR-V"}};

std::string chosen(const DeviceFilter& filter) {
  std::string names;
  for (const Candidate& candidate : selectDevices(kMachine, filter).devices)
    names += candidate.info.name + ' ';
  return names;
}

}  // namespace

TEST_CASE("By default only the best class is listed, each GPU once and discrete ones first") {
  CHECK(chosen({}) == "h100 iris-ze ");
}

TEST_CASE("Settings narrow the list") {
  CHECK(chosen({.backend = "opencl"}) == "h100 iris-cl ");
  CHECK(chosen({.backend = "level-zero"}) == "iris-ze ");
  CHECK(chosen({.platform = "1"}) == "iris-cl ");
  CHECK(chosen({.platform = "nvidia"}) == "h100 ");
  CHECK(chosen({.platform = "pocl"}) == "cpu ");
  CHECK(chosen({.deviceType = "cpu"}) == "cpu ");
  CHECK(chosen({.deviceType = "all"}) == "h100 iris-ze cpu ");
  CHECK(chosen({.device = "2"}) == "cpu ");
  CHECK(chosen({.device = "iris"}) == "iris-ze ");
}

TEST_CASE("HIP_VISIBLE_DEVICES reorders, and ends at its first bad entry") {
  CHECK(chosen({.visibleDevices = "1, 0"}) == "iris-ze h100 ");
  CHECK(chosen({.visibleDevices = "1,1,5,0"}) == "iris-ze ");
  for (const char* hiding : {"", "-1"})
    CHECK(selectDevices(kMachine, {.visibleDevices = hiding}).hiddenOnPurpose);
}

TEST_CASE("A setting that matches nothing is named, with the choices and what was passed over") {
  CHECK(selectDevices(kMachine, {.deviceType = "fpga"}).whyNone ==
        "CHIP_DEVICE_TYPE=fpga matches nothing. The choices: gpu, cpu\n  passed over: Clover takes "
        "no SPIR-V");
  CHECK(selectDevices(kMachine, {.device = "3"})
            .whyNone.starts_with(
                "CHIP_DEVICE=3 matches nothing. The choices: 0 (h100), 1 (iris-ze), 2 (cpu)"));
  CHECK(selectDevices({{}, {"no loader"}}, {}).whyNone.ends_with("passed over: no loader"));
}
