#include "backend/level_zero/replay.h"

#include <algorithm>
#include <tuple>

namespace chip::backend::level_zero {
namespace {

// A replay is three submissions, and the device waits between them.
constexpr size_t kFewestLaunches = 16;

// Each takes about a megabyte of the device's memory.
constexpr size_t kMostLists = 8;

}  // namespace

void ZeRecording::add(Kernel& anyKernel, const Launch& launch) {
  auto& kernel = static_cast<ZeKernel&>(anyKernel);
  kernel.checkBlock(launch);
  launches->emplace_back(kernel, launch);
}

void ZeRecording::checkPointers() {
  const uint64_t removals = known_memory::removals();
  if (removals == removalsWhenChecked) return;
  for (const SavedLaunch& launch : *launches) launch.checkPointers();
  removalsWhenChecked = removals;
}

class Replayer::ClosedList final : LaunchTarget {
 public:
  ClosedList(CommandStream& stream, ze_command_queue_handle_t queue)
      : stream_(stream), queue_(queue), start_(stream.events()), end_(stream.events()) {
    const DeviceContext& context = stream.context();
    const ze_command_list_desc_t ofList{.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                        .commandQueueGroupOrdinal = context.device.compute.ordinal};
    ze_command_list_handle_t list = nullptr;
    CHIP_ZE(zeCommandListCreate, context.handle, context.device.handle, &ofList, &list);
    list_.reset(list);
    const ze_fence_desc_t ofFence{ZE_STRUCTURE_TYPE_FENCE_DESC};
    ze_fence_handle_t fence = nullptr;
    CHIP_ZE(zeFenceCreate, queue, &ofFence, &fence);
    fence_.reset(fence);
    // Intel's driver makes an event that an in-order list signals counter-based, and a closed list
    // would then wait for its old value. Naming it as a closed list's signal prevents that for
    // good.
    start_.reset();
    CHIP_ZE(zeCommandListAppendBarrier, list, start_.handle(), 0, nullptr);
  }

  // The fence shows that the closed list has finished, and rejoined_ that the stream no longer uses
  // start_ and end_.
  bool endsWithin(uint64_t nanoseconds) {
    if (rejoined_ && !rejoined_->reachedWithin(nanoseconds)) return false;
    rejoined_ = nullptr;
    if (!isSubmitted_) return true;
    const ze_result_t result = api().zeFenceHostSynchronize(fence_.get(), nanoseconds);
    if (result == ZE_RESULT_NOT_READY) return false;
    check(result, "zeFenceHostSynchronize");
    isSubmitted_ = false;
    return true;
  }

  bool isUnwanted() const { return contents_.expired(); }

  // A list refers to the allocations behind its pointers, and a new one may reuse an address.
  bool holds(const std::shared_ptr<const SavedLaunches>& launches) const {
    return contents_.lock() == launches && removals_ == known_memory::removals();
  }

  void run(const std::shared_ptr<const SavedLaunches>& launches) {
    if (!holds(launches)) fill(launches);
    start_.reset();
    end_.reset();
    CHIP_ZE(zeFenceReset, fence_.get());
    rejoined_ = stream_.runOnSideQueue(start_, end_, [&] {
      ze_command_list_handle_t list = list_.get();
      CHIP_ZE(zeCommandQueueExecuteCommandLists, queue_, 1, &list, fence_.get());
      isSubmitted_ = true;
    });
  }

 private:
  void fill(const std::shared_ptr<const SavedLaunches>& launches) {
    contents_.reset();
    removals_ = known_memory::removals();
    CHIP_ZE(zeCommandListReset, list_.get());
    ze_event_handle_t start = start_.handle();
    CHIP_ZE(zeCommandListAppendBarrier, list_.get(), nullptr, 1, &start);
    for (const SavedLaunch& launch : *launches) {
      launch.appendTo(*this);
      ze_event_handle_t signal = &launch == &launches->back() ? end_.handle() : nullptr;
      CHIP_ZE(zeCommandListAppendBarrier, list_.get(), signal, 0, nullptr);
    }
    CHIP_ZE(zeCommandListClose, list_.get());
    contents_ = launches;
  }

  void appendLaunch(ze_kernel_handle_t kernel, const ze_group_count_t& blocks,
                    const KernelRequest&) override {
    CHIP_ZE(zeCommandListAppendLaunchKernel, list_.get(), kernel, &blocks, nullptr, 0, nullptr);
  }

  CommandStream& stream_;
  ze_command_queue_handle_t queue_;
  Event start_;
  Event end_;
  Owned<ze_command_list_handle_t, &Functions::zeCommandListDestroy> list_;
  Owned<ze_fence_handle_t, &Functions::zeFenceDestroy> fence_;

  std::weak_ptr<const SavedLaunches> contents_;
  uint64_t removals_ = 0;
  bool isSubmitted_ = false;
  std::shared_ptr<Event> rejoined_;
};

Replayer::Replayer(CommandStream& stream) : stream_(stream) {}

Replayer::~Replayer() {
  const auto waitForAll = [&] {
    for (ClosedList& list : lists_) list.endsWithin(UINT64_MAX);
  };
  if (mayDestroyAfter(waitForAll)) return;
  std::ignore = queue_.release();
  std::ignore = new std::list(std::move(lists_));
}

void Replayer::replay(const std::shared_ptr<const SavedLaunches>& launches) {
  if (ClosedList* list = launches->size() >= kFewestLaunches ? listFor(launches) : nullptr)
    return list->run(launches);
  for (const SavedLaunch& launch : *launches) launch.appendTo(stream_);
}

Replayer::ClosedList* Replayer::listFor(const std::shared_ptr<const SavedLaunches>& launches) {
  const auto firstIdle = [&](const auto& suits) {
    return std::ranges::find_if(
        lists_, [&](ClosedList& list) { return suits(list) && list.endsWithin(0); });
  };
  auto chosen = firstIdle([&](const ClosedList& list) { return list.holds(launches); });
  if (chosen == lists_.end()) chosen = firstIdle(std::mem_fn(&ClosedList::isUnwanted));
  if (chosen == lists_.end() && lists_.size() < kMostLists) {
    if (!queue_) queue_.reset(stream_.makeSideQueue());
    return &lists_.emplace_back(stream_, queue_.get());
  }
  if (chosen == lists_.end()) chosen = firstIdle([](const ClosedList&) { return true; });
  if (chosen == lists_.end()) return nullptr;
  lists_.splice(lists_.end(), lists_, chosen);
  return &lists_.back();
}

}  // namespace chip::backend::level_zero
