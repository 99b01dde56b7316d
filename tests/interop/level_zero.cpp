#include "contract/raw_level_zero.h"
#include "interop/raw.h"
#include "support/error.h"

namespace {

class RawZe final : public Raw {
 public:
  explicit RawZe(const chipNativeDevice* handles) {
    if (handles) ze_.context = static_cast<ze_context_handle_t>(handles->context);
    native = {chipNativeApiLevelZero, ze_.device.driver, ze_.device.handle, ze_.context};
  }

  void* makeQueue() override { return ze_.list(); }

  int* allocate(size_t count) override {
    return reinterpret_cast<int*>(ze_.deviceMemory(count * sizeof(int)));
  }

  void* copy(void* queue, void* to, const void* from, size_t bytes, void* after) override {
    ze_event_handle_t event = ze_.events(1).front();
    auto wait = static_cast<ze_event_handle_t>(after);
    CHIP_ZE(zeCommandListAppendMemoryCopy, static_cast<ze_command_list_handle_t>(queue), to, from,
            bytes, event, wait != nullptr, wait ? &wait : nullptr);
    return event;
  }

 private:
  contract::RawLevelZero ze_;
};

}  // namespace

std::unique_ptr<Raw> rawLevelZero(const chipNativeDevice* native) try {
  return std::make_unique<RawZe>(native);
} catch (const chip::Error&) {
  return nullptr;
}
