#include "core/kernels/driver_probe.h"

#include <csignal>
#include <map>

#include "code/specialise.h"
#include "core/devices/per_device.h"
#include "core/kernels/build.h"
#include "support/paths.h"
#include "support/process.h"

namespace chip::core {
namespace {

struct Answers : Guarded<std::map<std::string, bool>> {  // by the intrinsic's name
  explicit Answers(const Device&) {}
};

// Gives nothing if the kernel ran correctly, and otherwise what the probe printed. Throws if it
// could not run, or was stopped from outside.
std::optional<std::string> failureOfProbe(const Device& device, const Intrinsic& intrinsic,
                                          const char* mode) {
  const ProcessResult result =
      runProcess({helperProgram("chip-probe"), device.info().buildIdentity, intrinsic.name, mode});
  if (result.output.ends_with("passed\n")) return std::nullopt;
  for (const int signal : {SIGHUP, SIGINT, SIGKILL, SIGTERM}) {
    if (result.status == 128 + signal) throw Error(Failure::System, "chip-probe was killed");
  }
  return concat("status ", result.status, ": ", trimmed(result.output));
}

// A failure counts against the intrinsic only if the same kernel works without it.
bool probe(const Device& device, const Intrinsic& intrinsic) {
  log(LogLevel::Info, "probing ", device.info().platformName, " for ", intrinsic.name);
  const std::optional<std::string> failure = failureOfProbe(device, intrinsic, "with");
  if (!failure) return true;
  if (const auto unrelated = failureOfProbe(device, intrinsic, "without"))
    throw Error(Failure::System, "chip-probe ended with " + *unrelated);
  log(LogLevel::Info, "the driver lacks ", intrinsic.name, " (", *failure, ')');
  return false;
}

bool loadOrProbe(const Device& device, const Intrinsic& intrinsic) try {
  const std::string key = concat("probe ", intrinsic.name, ' ', code::specialiserIdentity(), '\n',
                                 device.info().buildIdentity);
  if (const std::optional<std::string> answer = diskCache().load(key)) return answer == "yes";
  const bool isUsable = probe(device, intrinsic);
  diskCache().store(key, isUsable ? "yes" : "no");
  return isUsable;
} catch (const Error& error) {
  log(LogLevel::Warn, "cannot probe ", device.info().name, " for ", intrinsic.name,
      ", so kernels will do without it: ", error.what());
  return false;
}

void dropIfMissing(const Device& device, const Intrinsic& intrinsic, code::Target& target) {
  if (!(target.*intrinsic.isUsable)) return;
  const auto answers = perDevice<Answers>(device).lock();
  if (!answers->contains(intrinsic.name))
    answers->emplace(intrinsic.name, loadOrProbe(device, intrinsic));
  target.*intrinsic.isUsable = answers->at(intrinsic.name);
}

}  // namespace

void dropMissingIntrinsics(const Device& device, const code::KernelDescription& kernel,
                           code::Target& target) {
  const auto& [maskedAccesses, cycleCounter] = kIntrinsics;
  if (code::runsAsVectors(kernel, target)) dropIfMissing(device, maskedAccesses, target);
  if (kernel.usesClocks) dropIfMissing(device, cycleCounter, target);
}

void assumeIntrinsic(const Device& device, const Intrinsic& intrinsic, bool isUsable) {
  perDevice<Answers>(device).lock()->insert_or_assign(intrinsic.name, isUsable);
}

}  // namespace chip::core
