// The cost of a HIP launch, against launching the same kernel with Level Zero itself.
#include <cstdio>

#include "bench/level_zero/hip_launches.h"
#include "bench/measure.h"
#include "contract/images.h"
#include "contract/raw_level_zero.h"

namespace {

using namespace chip::backend::level_zero;

struct Launches : bench::Job {
  explicit Launches(bool step) : step(step) {}
  bench::Bytes output() override { return {}; }
  const bool step;
};

struct HipLaunches final : Launches {
  HipLaunches(bool step, bool nullStream) : Launches(step), nullStream(nullStream) {}
  void run(int launches) override { bench::launchWithHip(step, nullStream, launches); }
  const bool nullStream;
};

// In order, as a stream is, in the cheapest way that the driver has: by the list's flag, or else by
// a chain of events that are made beforehand.
class RawLaunches final : public Launches {
 public:
  RawLaunches(const contract::RawLevelZero& raw, bool step, bool ordered)
      : Launches(step),
        chained_(ordered && !raw.device.hasInOrderLists),
        list_(raw.list(ordered && !chained_ ? kInOrderFlag : 0)),
        events_(raw.events(kChainLength + 1)),
        value_(raw.deviceMemory()) {
    const contract::Image image =
        contract::imageOf(step ? "step" : "empty", raw.device.info.target);
    kernel_ = raw.kernel(image.code, image.request.entryPoint);
  }

  void run(int launches) override {
    constexpr ze_group_count_t kOneGroup{1, 1, 1};
    for (int term = 0; term < launches; ++term) {
      const int link = term % kChainLength;
      if (chained_ && link == 0 && term > 0) finish();
      if (chained_) CHIP_ZE(zeEventHostReset, events_[link]);
      if (step) {
        CHIP_ZE(zeKernelSetArgumentValue, kernel_, 0, sizeof value_, &value_);
        CHIP_ZE(zeKernelSetArgumentValue, kernel_, 1, sizeof term, &term);
      }
      const bool waits = chained_ && link > 0;
      CHIP_ZE(zeCommandListAppendLaunchKernel, list_, kernel_, &kOneGroup,
              chained_ ? events_[link] : nullptr, waits, waits ? &events_[link - 1] : nullptr);
    }
    finish();
  }

 private:
  static constexpr int kChainLength = 256;

  void finish() {
    CHIP_ZE(zeEventHostReset, events_.back());
    CHIP_ZE(zeCommandListAppendBarrier, list_, events_.back(), 0, nullptr);
    CHIP_ZE(zeEventHostSynchronize, events_.back(), UINT64_MAX);
  }

  const bool chained_;
  ze_command_list_handle_t list_;
  std::vector<ze_event_handle_t> events_;
  unsigned* value_;
  ze_kernel_handle_t kernel_;
};

}  // namespace

int main() try {
  const contract::RawLevelZero raw;
  std::printf("%s, driver %s\n%-42s %8s %8s  ratio (quartiles)\n", raw.device.info.name.c_str(),
              raw.device.info.driverVersion.c_str(), "Launch", "HIP, us", "raw, us");
  const auto row = [&](const char* name, bool step, bool nullStream, bool ordered) {
    HipLaunches hip(step, nullStream);
    RawLaunches baseline(raw, step, ordered);
    const auto [seconds, baselineSeconds, ratios] = bench::compare(hip, baseline);
    std::printf("%-42s %8.2f %8.2f  %.2f (%.2f-%.2f)\n", name, seconds * 1e6, baselineSeconds * 1e6,
                ratios[1], ratios[0], ratios[2]);
  };
  row("empty, null stream", false, true, true);
  row("empty, created stream", false, false, true);
  row("two arguments, created stream", true, false, true);
  row("empty, against launches in no order", false, false, false);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
