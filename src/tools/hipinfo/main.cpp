// hipInfo: lists the devices, or examines the machine.
#include <getopt.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "support/split.h"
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

unsigned secondsIn(std::string_view text) {
  unsigned seconds = 0;
  if (std::from_chars(text.begin(), text.end(), seconds).ptr != text.end() || seconds == 0)
    throw UsageError(concat("--timeout=", text, " is not a number of seconds"));
  return seconds;
}

struct Options {
  Options(int count, char** arguments) {
    constexpr option kKnown[] = {{"help", no_argument, nullptr, 'h'},
                                 {"json", no_argument, nullptr, 'j'},
                                 {"doctor", no_argument, nullptr, 'd'},
                                 {"timeout", required_argument, nullptr, 't'},
                                 {}};
    for (int letter; (letter = getopt_long_only(count, arguments, ":h", kKnown, nullptr)) != -1;) {
      if (letter == '?') throw UsageError(concat(arguments[optind - 1], " is not known"));
      help |= letter == 'h';
      asJson |= letter == 'j';
      doctor |= letter == 'd';
      if (letter == 't' || letter == ':') seconds = secondsIn(optarg ? optarg : "");
    }
    for (const char* argument : std::span(arguments + optind, arguments + count)) {
      const std::string part = *parts.insert(lowercase(argument)).first;
      if (!doctor || !std::ranges::count(kParts, part, &Part::name))
        throw UsageError(concat(argument, " is not known"));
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
  const char* label = nameOf(finding.level);
  for (const std::string& line : split(text, '\n'))
    std::printf("  %-8s %s\n", std::exchange(label, ""), line.c_str());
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

int run(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() >= 3 && arguments[0] == kProbeOption) {
    answerProbe(std::span(arguments).subspan(1));
    return 0;
  }
  const Options options(argc, argv);
  if (options.help) return std::fputs(kUsage, stdout) < 0;
  return (options.doctor ? examine(options) : tools::listDevices(options.asJson)) ? 0 : 1;
}

}  // namespace
}  // namespace chip::doctor

int main(int argc, char** argv) try {
  return chip::doctor::run(argc, argv);
} catch (const chip::doctor::UsageError& error) {
  std::fprintf(stderr, "hipInfo: %s\n\n%s", error.what(), chip::doctor::kUsage);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "hipInfo: %s\n", error.what());
  return 1;
}
