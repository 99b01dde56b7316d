// CHIP_TRACE, on the case "timeline" of faults.hip.
#include <nlohmann/json.hpp>

#include <map>

#include "run.h"

namespace {

using nlohmann::json;

constexpr const char* kFill = "fill(int, int*)";

std::vector<json> where(const json& events, const char* key, const std::string& part) {
  std::vector<json> found;
  for (const json& event : events)
    if (event.value(key, "").find(part) != std::string::npos) found.push_back(event);
  return found;
}

double endOf(const json& event) { return event["ts"].get<double>() + event["dur"].get<double>(); }

}  // namespace

TEST_CASE("A trace has calls by thread, and kernels and copies by stream", "[trace]") {
  const ScratchFolder folder;
  CHECK(
      outputOfFault("timeline", {"CHIP_TRACE=" + (folder / "My Trace-%p.json").string()}).empty());
  const std::filesystem::path file = *std::filesystem::directory_iterator(folder.path());
  CHECK_THAT(file.filename(), Catch::Matchers::Matches(R"(My Trace-\d+\.json)"));
  const json events = json::parse(chip::readFile(file)).at("traceEvents");
  std::map<json, std::string> tracks;
  for (const json& label : where(events, "name", "thread_name"))
    tracks[label["tid"]] = label["args"]["name"];

  const json kernels = where(events, "cat", "kernel");
  const std::vector<json> fills = where(kernels, "name", kFill);
  const std::vector<json> churns = where(kernels, "name", R"(operator"" _quoted)");
  REQUIRE((fills.size() == 4 && churns.size() == 1));
  CHECK(fills[0]["args"]["grid"] == json{2, 3, 1});
  CHECK(fills[0]["args"]["block"] == json{4, 1, 1});
  CHECK(tracks[fills[0]["tid"]] == "null stream");
  CHECK(tracks[churns[0]["tid"]] == "stream 1");
  CHECK(churns[0]["dur"] > 1000);  // four million dependent multiplications

  const json calls = where(events, "cat", "api");
  const std::vector<json> launches = where(calls, "name", "hipLaunchKernel");
  REQUIRE(launches.size() == 5);
  CHECK(launches[0]["tid"] != launches[3]["tid"]);
  for (size_t i = 0; i < 3; ++i) {
    CHECK(fills[i]["ts"] >= launches[i]["ts"]);
    CHECK(fills[i + 1]["ts"] >= endOf(fills[i]) - 0.01);
  }
  CHECK(where(calls, "name", "hipSetDevice").at(0)["args"]["result"] == "hipErrorInvalidDevice");
  CHECK(where(calls, "name", "hipStreamCreate").at(0)["name"] == "hipStreamCreate");

  const json copies = where(events, "cat", "copy");
  CHECK(copies.size() == 4);
  CHECK(where(copies, "name", "host to device").at(0)["args"]["bytes"] == 16 << 20);
  CHECK(where(copies, "name", "device to host").at(0)["args"]["bytes"] == 4);
  CHECK(where(copies, "name", "memset").at(0)["args"]["bytes"] == 64);
  CHECK(!where(where(events, "cat", "build"), "name", kFill).empty());
}

TEST_CASE("A summary gives the time by kernel and by call", "[trace]") {
  const std::string output = outputOfFault("timeline", {"CHIP_TRACE=Summary"});
  const auto row = [](const std::string& count, const std::string& name) {
    return Catch::Matchers::Matches(
        concat(R"([^]*\d\.\d+ +)", count, R"( +[\d.]+ +[\d.]+  )", name, "\n[^]*"));
  };
  CHECK_THAT(output, row("4", R"(fill\(int, int\*\))") && row("5", "hipLaunchKernel") &&
                         row("2", "memcpy host to device"));
}
