// The raw Level Zero driver. A lane is in order, as a stream is, in the cheapest way that the
// driver has: by the list's flag, or else by a chain of events that are made beforehand.
#include "bench/host/driver.h"
#include "contract/images.h"
#include "contract/raw_level_zero.h"

namespace bench {
namespace {

using namespace chip::backend::level_zero;

class ZeLane final : public Lane {
 public:
  explicit ZeLane(const contract::RawLevelZero& raw)
      : isChained_(!raw.device.hasInOrderLists()),
        list_(raw.list(isChained_ ? 0 : kInOrderFlag)),
        events_(raw.events(kChainLength + 1)),
        word_(raw.deviceMemory()),
        empty_(kernel(raw, "empty")),
        step_(kernel(raw, "step")) {
    const char zero = 0;
    CHIP_ZE(zeCommandListAppendMemoryFill, list_, word_, &zero, 1, sizeof *word_, nullptr, 0,
            nullptr);
    CHIP_ZE(zeKernelSetArgumentValue, step_, 0, sizeof word_, &word_);
    wait();
  }

  void launchEmpty(int count) override {
    for (int i = 0; i < count; ++i) launch(empty_);
  }

  void record(int count) override {
    auto* timestamp = reinterpret_cast<uint64_t*>(word_ + 16);
    for (int i = 0; i < count; ++i) {
      const Link link = nextLink(true);
      CHIP_ZE(zeCommandListAppendWriteGlobalTimestamp, list_, timestamp, link.signal,
              link.after != nullptr, link.after);
    }
  }

  void wait() override {
    ze_event_handle_t end = linksUsed_ > 0 && isChained_ ? events_[linksUsed_ - 1] : events_.back();
    if (end == events_.back()) {
      CHIP_ZE(zeEventHostReset, end);
      CHIP_ZE(zeCommandListAppendBarrier, list_, end, 0, nullptr);
    }
    CHIP_ZE(zeEventHostSynchronize, end, UINT64_MAX);
    linksUsed_ = 0;
  }

 private:
  static constexpr int kChainLength = 256;

  struct Link {
    ze_event_handle_t signal = nullptr;
    ze_event_handle_t* after = nullptr;
  };

  static ze_kernel_handle_t kernel(const contract::RawLevelZero& raw, const char* name) {
    const contract::Image image = contract::imageOf(name, raw.device.info.target);
    return raw.kernel(image.code, image.request.entryPoint);
  }

  Link nextLink(bool mustSignal) {
    if (!isChained_ && !mustSignal) return {};
    if (linksUsed_ == kChainLength) wait();
    const int index = linksUsed_++;
    CHIP_ZE(zeEventHostReset, events_[index]);
    return {events_[index], isChained_ && index > 0 ? &events_[index - 1] : nullptr};
  }

  void launch(ze_kernel_handle_t kernel) {
    constexpr ze_group_count_t kOneGroup{1, 1, 1};
    const Link link = nextLink(false);
    CHIP_ZE(zeCommandListAppendLaunchKernel, list_, kernel, &kOneGroup, link.signal,
            link.after != nullptr, link.after);
  }

  void submitSteps(int count) override {
    for (int term = 0; term < count; ++term) {
      CHIP_ZE(zeKernelSetArgumentValue, step_, 1, sizeof term, &term);
      launch(step_);
    }
  }

  unsigned word() override {
    unsigned value = 0;
    wait();
    CHIP_ZE(zeCommandListAppendMemoryCopy, list_, &value, word_, sizeof value, nullptr, 0, nullptr);
    wait();
    return value;
  }

  const bool isChained_;
  ze_command_list_handle_t list_;
  std::vector<ze_event_handle_t> events_;
  int linksUsed_ = 0;
  unsigned* word_;
  ze_kernel_handle_t empty_;
  ze_kernel_handle_t step_;
};

class RawZe final : public RawDriver {
 public:
  std::unique_ptr<Lane> makeLane() override { return std::make_unique<ZeLane>(raw_); }

  void allocateAndFree(size_t bytes, int count) override {
    for (int i = 0; i < count; ++i) CHIP_ZE(zeMemFree, raw_.context, raw_.deviceMemory(bytes));
  }

 private:
  const contract::RawLevelZero raw_;
};

}  // namespace

std::unique_ptr<RawDriver> rawLevelZero() { return std::make_unique<RawZe>(); }

}  // namespace bench
