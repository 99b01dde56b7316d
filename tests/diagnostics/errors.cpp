// Mistakes that any driver must explain.
#include <algorithm>

#include "run.h"

TEST_CASE("A host pointer is refused where the device cannot reach it", "[errors]") {
  const std::string output = outputOfFault("host_pointers");
  CAPTURE(output);
  CHECK_THAT(output, has("harmless: hipSuccess") && has("wait: hipSuccess"));
  if (deviceProperty("pageableMemoryAccess") == "1") {
    CHECK(occurrences(output, "hipSuccess") == occurrences(output, "\n"));
    return;
  }
  CHECK(occurrences(output, "host: hipErrorInvalidDevicePointer") == 5);
  CHECK(occurrences(output, "error: hipLaunchKernel: argument 2 of the kernel fill(int, int*)") ==
        5);
  CHECK(occurrences(output, "the pointer at byte 8 of argument 1 of the kernel fillView") == 1);
  CHECK_THAT(output, !has("fillResult"));
  CHECK_THAT(output, has("on the stack") && has(deviceProperty("name")) && has("hipMalloc"));
  CHECK_THAT(outputOfFault("host_pointers", {"CHIP_CHECK=off"}), !has("hipError") && !has("CHIP"));
}

TEST_CASE("A bad launch is refused, and the log gives the limit", "[errors]") {
  const std::string output = outputOfFault("bad_shapes", {"CHIP_LOGLEVEL=info"});
  CHECK_THAT(output, has("shared: hipErrorInvalidValue") &&
                         has("block: hipErrorInvalidConfiguration") &&
                         has("empty: hipErrorInvalidConfiguration") &&
                         has("grid: hipErrorInvalidConfiguration") && has("wait: hipSuccess"));
  CHECK_THAT(output, has("has " + deviceProperty("sharedMemPerBlock")) && has("1056 threads") &&
                         has("grid of 0x1x1"));
}

TEST_CASE("HIP_LAUNCH_BLOCKING makes a fault appear at its own launch", "[errors]") {
  CHECK_THAT(outputOfFault("assert"), has("second: hipSuccess"));
  CHECK_THAT(outputOfFault("assert", {"HIP_LAUNCH_BLOCKING=1"}),
             has("first: hipSuccess") && has("second: hipErrorAssert"));
}

TEST_CASE("A setting that matches nothing is named, with the choices", "[errors]") {
  const auto [setting, choices] = GENERATE(table<std::string, std::string>({
      {"CHIP_CHECK=memroy", "arguments, memory, off"},
      {"HIP_LAUNCH_BLOCKING=yes", "0, 1"},
      {"CHIP_LOGLEVEL=loud", "debug, info, warn, error, off"},
      {"CHIP_TRACE=/no/such/folder/trace.json", "a file, summary"},
  }));
  const std::string output = outputOfFault("one_kernel", {setting});
  CHECK_THAT(output, has("CHIP warn: " + setting) && has("The choices: " + choices) &&
                         has("wait: hipSuccess"));
  CHECK(occurrences(output, "CHIP warn") == 1);
}

TEST_CASE("CHIP_DUMP_SPIRV saves a kernel, even a cached one", "[errors]") {
  const ScratchFolder scratch;
  outputOfFault("one_kernel");
  outputOfFault("one_kernel", {"CHIP_DUMP_SPIRV=" + (scratch / "New Folder").string()});
  const auto isSpirvOfFill = [](const std::filesystem::path& file) {
    return file.filename().string().starts_with("hip__Z4fill") && file.extension() == ".spv" &&
           chip::readFile(file).starts_with("\x03\x02\x23\x07");
  };
  CHECK(std::ranges::any_of(std::filesystem::directory_iterator(scratch / "New Folder"),
                            isSpirvOfFill));
}

TEST_CASE("A lost device is reported with the call, the kernel and the error", "[.lost-device]") {
  CHECK_THAT(
      outputOfFault("one_kernel", {"ZE_SIM_INJECT=device-lost zeCommandListAppendLaunchKernel 1"}),
      has("error: hipDeviceSynchronize: device 0 (" + deviceProperty("name")) &&
          has("ZE_RESULT_ERROR_DEVICE_LOST") && has("fill(int, int*)") && has("CHIP_CHECK=memory"));
}
