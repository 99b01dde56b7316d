// hipInfo on a device that works.
#include <nlohmann/json.hpp>

#include <iomanip>

#include "run.h"

TEST_CASE("hipInfo lists devices, with the same fields as JSON", "[hipInfo]") {
  const ProcessResult plain = run({}, {hipInfo()});
  const auto line = [](const std::string& label, const std::string& value) {
    return has(concat('\n', std::left, std::setw(34), label, value, '\n'));
  };
  CHECK(plain.status == 0);
  CHECK_THAT(plain.output, line("device#", "0") && line("Name:", deviceProperty("name")) &&
                               line("warpSize:", "32") &&
                               line("maxThreadsDim.x:", deviceProperty("maxThreadsDim.x")) &&
                               has(" GB ("));
  const auto devices = nlohmann::json::parse(run({}, {hipInfo(), "--json"}).output).at("devices");
  CHECK(occurrences(plain.output, "\ndevice# ") == devices.size());
  for (const auto& item : devices.at(0).items())
    if (item.key() != "device" && item.key() != "name")
      CHECK_THAT(plain.output, has(item.key() + ':'));
}

TEST_CASE("hipInfo fails with no device, or an unknown option", "[hipInfo]") {
  const ProcessResult none = run({"HIP_VISIBLE_DEVICES=-1"}, {hipInfo(), "--json"});
  CHECK(none.status == 1);
  CHECK(nlohmann::json::parse(none.output).at("devices").empty());
  CHECK_THAT(run({"CHIP_PLATFORM=nonesuch"}, {hipInfo()}).output, has("hipInfo --doctor"));
  const ProcessResult typo = run({}, {hipInfo(), "--docter"});
  CHECK(typo.status == 2);
  CHECK_THAT(typo.output, has("--docter is not known") && has("Usage"));
  CHECK(run({}, {hipInfo(), "--doctor", "--timeout="}).status == 2);
  CHECK_THAT(run({}, {hipInfo(), "Cache", "--timeout", "5", "-doctor"}).output,
             has("Kernel cache") && !has("Drivers"));
}

TEST_CASE("The doctor runs kernels on the device in use", "[hipInfo]") {
  const std::string name = deviceProperty("name");
  CHECK_THAT(run({}, {hipInfo(), "--doctor", "drivers", "kernels"}).output,
             has("used as device 0: " + name) && has("kernels run on " + name));
}
