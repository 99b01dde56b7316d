// hipInfo: lists the devices, or examines the machine.
#include <algorithm>
#include <charconv>
#include <set>

#include "support/text.h"
#include "tools/hipinfo/doctor.h"
#include "tools/hipinfo/listing.h"
#include "tools/hipinfo/probe.h"

namespace chip::doctor {
namespace {

constexpr const char* kUsage = R"(Usage: hipInfo [--json]
       hipInfo --doctor [--json] [--timeout=SECONDS] [PART...]

With no option, lists the devices that a HIP program sees.
  --json     The same for scripts, with sizes in bytes and rates in kHz
  --doctor   Explains the machine, tries each device, and says how to fix what is wrong.
             The parts: settings loaders files drivers toolchain cache kernels
  --timeout  How long a driver may take before it counts as hung (60)
The status is 1 if there is no device, or if the doctor finds a problem.
)";

struct Part {
  std::string_view name;
  const char* title;
  Findings (*examine)(unsigned seconds);
};

constexpr Part kParts[] = {
    {"settings", "Settings", [](unsigned) { return checkSettings(); }},
    {"loaders", "Loaders", checkLoaders},
    {"files", "Device files", [](unsigned) { return checkDeviceNodes(); }},
    {"drivers", "Drivers", checkDrivers},
    {"toolchain", "Toolchain", [](unsigned) { return checkToolchain(); }},
    {"cache", "Kernel cache", [](unsigned) { return checkCache(); }},
    {"kernels", "Kernels", checkKernels},
};

struct UsageError : std::runtime_error {
  using runtime_error::runtime_error;
};

struct Options {
  explicit Options(const std::vector<std::string>& arguments) {
    constexpr std::string_view kTimeout = "--timeout=";
    for (const std::string& argument : arguments) {
      if (argument == "--help" || argument == "-h") {
        help = true;
      } else if (argument == "--json") {
        asJson = true;
      } else if (argument == "--doctor") {
        doctor = true;
      } else if (argument.starts_with(kTimeout)) {
        const char* end = argument.data() + argument.size();
        if (std::from_chars(&argument[kTimeout.size()], end, seconds).ptr != end || seconds == 0)
          throw UsageError(argument + " is not a number of seconds");
      } else if (doctor && std::ranges::count(kParts, argument, &Part::name)) {
        parts.insert(argument);
      } else {
        throw UsageError(argument + " is not known");
      }
    }
  }

  bool help = false;
  bool asJson = false;
  bool doctor = false;
  unsigned seconds = 60;
  std::set<std::string, std::less<>> parts;
};

const char* nameOf(Finding::Level level) {
  return std::array{"ok", "note", "problem"}[static_cast<size_t>(level)];
}

void print(const Finding& finding) {
  const std::string text = finding.text + (finding.fix.empty() ? "" : "\nFix: " + finding.fix);
  std::istringstream lines(text);
  const char* label = nameOf(finding.level);
  for (std::string line; std::getline(lines, line); label = "")
    std::printf("  %-8s %s\n", label, line.c_str());
}

// Returns whether all is well.
bool examine(const Options& options) {
  json report = json::array();
  size_t problems = 0;
  for (const Part& part : kParts) {
    if (!options.parts.empty() && !options.parts.contains(part.name)) continue;
    if (!options.asJson) std::puts(part.title);
    std::fflush(stdout);
    for (const Finding& finding : part.examine(options.seconds)) {
      problems += finding.level == Finding::Level::Problem;
      if (!options.asJson) print(finding);
      report.push_back({{"part", part.name},
                        {"level", nameOf(finding.level)},
                        {"text", finding.text},
                        {"fix", finding.fix}});
    }
  }
  const std::string end =
      options.asJson
          ? json{{"findings", report}}.dump(2, ' ', false, json::error_handler_t::replace)
      : problems ? concat('\n', problems, problems == 1 ? " problem" : " problems", " found")
                 : "\nAll is well";
  std::puts(end.c_str());
  return problems == 0;
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.size() >= 3 && arguments[0] == kProbeOption) {
    answerProbe(std::span(arguments).subspan(1));
    return 0;
  }
  const Options options(arguments);
  if (options.help) return std::fputs(kUsage, stdout) < 0;
  return (options.doctor ? examine(options) : tools::listDevices(options.asJson)) ? 0 : 1;
}

}  // namespace
}  // namespace chip::doctor

int main(int argc, char** argv) try {
  return chip::doctor::run({argv + 1, argv + argc});
} catch (const chip::doctor::UsageError& error) {
  std::fprintf(stderr, "hipInfo: %s\n\n%s", error.what(), chip::doctor::kUsage);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "hipInfo: %s\n", error.what());
  return 1;
}
