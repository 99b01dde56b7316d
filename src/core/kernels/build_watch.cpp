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

constexpr std::chrono::seconds kNoticeDelay(2);

void save(const fs::path& file, std::string_view bytes) try {
  fs::create_directories(file.parent_path());
  writeFile(file, bytes);
  log(LogLevel::Info, "saved ", file.string());
} catch (const std::exception& error) {
  log(LogLevel::Warn, settingName(Setting::DumpSpirv), ": ", error.what());
}

}  // namespace

BuildWatch::BuildWatch(const Device& device, const Function& function, const code::Target& target)
    : function_(function),
      target_(target),
      subject_(concat(function.displayName(), " for ", device.info().name)),
      note_(concat(
          "the driver was building the kernel ", subject_,
          "\n  CHIP_DUMP_SPIRV=FOLDER saves its SPIR-V for a report to the driver's makers")),
      start_(traceClock()) {
  const std::string folder = readSetting(Setting::DumpSpirv).value_or("");
  if (!folder.empty()) image_ = imageSavedIn(folder);
}

BuildWatch::~BuildWatch() {
  finished_.set_value();
  if (!diagnostics().traces) return;
  traceOnThisThread(TraceEvent::Kind::Build,
                    internedText((builds_ ? "build " : "load ") + function_.displayName()), start_);
}

std::string BuildWatch::imageSavedIn(const std::string& folder) const {
  const code::CodeObject& code = function_.module().code();
  const code::KernelDescription& kernel = function_.description();
  const std::string entry = code::entryPoint(kernel);
  const std::string stem =
      fs::path(folder) /
      concat(entry, '-', code::hashOf(kernel.name + code::imageKey(kernel, target_)).substr(0, 8));
  // First, in case chip-jit is what fails.
  if (code::needsSpecialising(kernel, target_))
    save(stem + ".portable.spv", code::cutKernel(code.spirv(), kernel.name, entry));
  std::string image = code.image(kernel, target_);
  save(stem + (target_.kind == code::TargetKind::Nvidia ? ".ptx" : ".spv"), image);
  return image;
}

std::string BuildWatch::makeImage() {
  builds_ = true;
  if (isatty(STDERR_FILENO) && logs(LogLevel::Warn)) {
    notice_ = std::async(std::launch::async, [this, finished = finished_.get_future()] {
      if (finished.wait_for(kNoticeDelay) == std::future_status::timeout)
        std::fprintf(stderr, "CHIP: building %s ...\n", subject_.c_str());
    });
  }
  if (!image_.empty()) return std::move(image_);
  return function_.module().code().image(function_.description(), target_);
}

}  // namespace chip::core
