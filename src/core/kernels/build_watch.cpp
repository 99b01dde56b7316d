#include "core/kernels/build_watch.h"

#include <unistd.h>

#include "code/hash.h"
#include "code/spirv_cut.h"
#include "core/diagnostics/options.h"
#include "core/diagnostics/trace.h"
#include "core/kernels/module.h"
#include "support/files.h"
#include "support/settings.h"

namespace chip::core {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kNoticeDelay(2), kWarningDelay(10);

void save(const fs::path& file, std::string_view bytes) try {
  fs::create_directories(file.parent_path());
  writeFile(file, bytes);
  log(LogLevel::Info, "saved ", file.string());
} catch (const std::exception& error) {
  log(LogLevel::Warn, settingName(Setting::DumpSpirv), ": ", error.what());
}

}  // namespace

BuildWatch::BuildWatch(const Device& device, const Function& function, const code::BuildPlan& plan,
                       const BuildOptions& options)
    : function_(function),
      plan_(plan),
      options_(options),
      subject_(concat(function.displayName(), " for ", device.info().name)),
      note_(concat(
          "the driver was building the kernel ", subject_,
          "\n  CHIP_DUMP_SPIRV=FOLDER saves its SPIR-V for a report to the driver's makers")),
      start_(traceClock()) {
  if (options.stop.stop_possible()) note_.keepToThread();
  const std::string folder = readSetting(Setting::DumpSpirv).value_or("");
  if (!folder.empty()) image_ = imageSavedIn(folder);
}

BuildWatch::~BuildWatch() {
  finished_.set_value();
  if (!diagnostics().traces) return;
  traceOnThisThread(TraceEvent::Kind::Build,
                    internedText((builds_ ? "build " : "load ") + function_.displayName()), start_);
}

code::Image BuildWatch::freshImage() const {
  const auto kept = function_.module().keepCode();
  code::Image image = options_.withParameter ? code::Image{options_.withParameter->ptx}
                                             : function_.module().code().image(
                                                   plan_.kernel, plan_.target, options_.stop);
  image.bytes = plan_.rewrite(std::move(image.bytes));
  return image;
}

code::Image BuildWatch::imageSavedIn(const std::string& folder) const {
  const code::CodeObject& code = function_.module().code();
  const code::KernelDescription& kernel = plan_.kernel;
  const std::string stem =
      fs::path(folder) /
      concat(plan_.entryPoint, '-', code::hashOf(kernel.name + plan_.imageKey()).substr(0, 8));
  // First, in case chip-jit is what fails.
  if (const auto kept = function_.module().keepCode();
      code::needsSpecialising(kernel, plan_.target))
    save(stem + ".portable.spv",
         code::cutKernel(code.spirv(), kernel.name, code::entryPoint(kernel)));
  code::Image image = freshImage();
  const std::string tuning =
      plan_.variant.facts ? concat(".tuned-", image.coarsening.threadsPerItem) : "";
  save(stem + tuning + (plan_.target.kind == code::TargetKind::Nvidia ? ".ptx" : ".spv"),
       image.bytes);
  return image;
}

std::future<void> BuildWatch::unlessEndedIn(std::chrono::seconds time,
                                            std::function<void()> act) const {
  return std::async(std::launch::async, [time, act = std::move(act), end = end_] {
    if (end.wait_for(time) == std::future_status::timeout) act();
  });
}

void BuildWatch::warnIfHeldUp() {
  if (warning_.valid()) return;
  warning_ = unlessEndedIn(kWarningDelay, [this] {
    log(LogLevel::Warn, "the driver loads ", subject_,
        " only when the running kernels have ended. If one waits for it, call hipFuncGetAttributes "
        "on it before that one's launch");
  });
}

code::Image BuildWatch::makeImage() {
  builds_ = true;
  if (!options_.stop.stop_possible() && isatty(STDERR_FILENO) && logs(LogLevel::Warn)) {
    notice_ = unlessEndedIn(kNoticeDelay, [this] {
      std::fprintf(stderr, "CHIP: building %s ...\n", subject_.c_str());
    });
  }
  return image_ ? std::move(*image_) : freshImage();
}

}  // namespace chip::core
