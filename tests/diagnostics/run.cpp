#include "run.h"

#include <nlohmann/json.hpp>

#include "support/paths.h"

std::string testProgram(const std::string& name) {
  return chip::installRoot() / "tests/bin" / name;
}

std::string hipInfo() { return chip::installRoot() / "bin/hipInfo"; }

ProcessResult run(Words settings, const Words& command) {
  settings.insert(settings.begin(), "/usr/bin/env");
  settings.insert(settings.end(), command.begin(), command.end());
  return chip::runProcess(settings);
}

std::string outputOfFault(const std::string& name, const Words& settings) {
  const ProcessResult result = run(settings, {testProgram("faults"), name});
  CAPTURE(settings, result.output);
  REQUIRE(result.status == 0);
  return result.output;
}

size_t occurrences(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::string deviceProperty(const std::string& name) {
  static const auto listing = nlohmann::json::parse(run({}, {hipInfo(), "--json"}).output);
  const nlohmann::json& value = listing.at("devices").at(0).at(name);
  return value.is_string() ? value.get<std::string>() : value.dump();
}

#ifdef TOOLCHAIN
std::string poclLibrary() {
  return std::string(chip::trimmed(chip::readFile(TOOLCHAIN "/etc/OpenCL/vendors/pocl.icd")));
}

Words brokenDriver(const std::string& fault) {
  return {"OCL_ICD_VENDORS=",
          "OCL_ICD_FILENAMES=" BROKEN_DRIVER,
          "CHIP_BE=opencl",
          "CHIP_CACHE_MB=0",
          "BROKEN_DRIVER_FAULT=" + fault,
          "BROKEN_DRIVER_WRAPS=" + poclLibrary()};
}
#endif
