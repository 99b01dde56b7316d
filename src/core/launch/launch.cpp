#include "core/launch/launch.h"

#include <algorithm>
#include <cstring>
#include <forward_list>

#include "core/base/guarded.h"
#include "core/base/thread_state.h"
#include "core/checker/host_pointers.h"
#include "core/checker/memory_checker.h"
#include "core/kernels/build_ahead.h"
#include "core/kernels/module.h"
#include "core/kernels/tuning/tuner.h"
#include "core/launch/occupancy.h"
#include "core/launch/pinned_targets.h"
#include "core/memory/device_allocator.h"
#include "core/memory/host_copies.h"
#include "core/memory/mirror.h"
#include "core/streams/build_turns.h"
#include "core/streams/traced_work.h"
#include "support/crash_note.h"
#include "support/error.h"

namespace chip::core {
namespace {

using code::Signature;
using Source = code::Parameter::Source;

// Kernels that use grid.sync() are serialised: each needs the whole device, and they share a
// counter.
struct GridSyncTurns {
  std::map<const Device*, SyncPoint> lastEnds;
};

template <class Submit>
void submitInTurn(Stream& stream, Submit submit) {
  const auto turns = lockGlobal<GridSyncTurns>();
  SyncPoint& lastEnd = turns->lastEnds[&stream.device()];
  stream.waitFor(lastEnd);
  submit();
  lastEnd = stream.tail();
}

// Arguments that are made for one launch, such as spilled structs and translated pointers. Few
// launches have any.
class Substitutes {
 public:
  explicit Substitutes(Stream& stream) : stream_(&stream) {}
  explicit Substitutes(RecordedLaunches& recorded) : recorded_(&recorded) {}

  const void* blockCounters(const Device& device) {
    if (recorded_ && !recorded_->counters)
      recorded_->counters = std::make_shared<code::BlockCounters>(device.info().multiprocessors);
    counters_ = recorded_ ? recorded_->counters.get() : &stream_->blockCounters();
    return &counters_;
  }

  const void* spill(Device& device, const void* value, const code::Argument& argument) {
    const auto block = std::make_shared<Block>(allocatorOf(device).allocate(
        backend::MemoryKind::Host, argument.size + argument.alignment));
    void* start = reinterpret_cast<void*>(
        roundUp(reinterpret_cast<uintptr_t>(block->get()), argument.alignment));
    blocks_.push_back(block);
    return &pointers_.emplace_front(std::memcpy(start, value, argument.size));
  }

  // On AMD's GPUs, kernels take the host's address of registered memory.
  const void* translate(Device& device, const void* value) {
    void* pointer = nullptr;
    std::memcpy(&pointer, value, sizeof pointer);
    const AllocationPtr allocation = findAllocation(pointer);
    if (!allocation || !allocation->mirror) return value;
    return &pointers_.emplace_front(allocation->mirror->addressFor(device, pointer));
  }

  void keepUntilDone() {
    for (const std::shared_ptr<Block>& block : blocks_) stream_->keepUntilDone(block);
  }

 private:
  Stream* stream_ = nullptr;
  RecordedLaunches* recorded_ = nullptr;
  void* counters_ = nullptr;
  std::forward_list<void*> pointers_;
  std::vector<std::shared_ptr<Block>> blocks_;
};

// Checks a launch, and gives `use` the variant, what the backend takes, and the tuner's choice.
template <class Use>
void pack(Device& device, Function& function, const LaunchShape& shape, void* const* arguments,
          code::MemoryChecks checks, Substitutes& substitutes, Use use) {
  require(arguments || function.description().arguments.empty());
  checkShape(device, function, shape);
  if (function.description().usesGridSync) checkCooperative(device, function, shape);
  const PinnedTargets pinned(device, function, arguments);
  const BuiltKernel& general = function.builtFor(device, shape, {checks, pinned.count()});
  checkSharedBytes(device, function, general, shape);
  const Tuner::Choice choice =
      general.isTunable ? function.tunerFor(device).choose(shape, arguments) : Tuner::Choice{};
  const BuiltKernel& built = choice.turn.tuned ? *choice.turn.tuned : general;
  const code::KernelDescription& description = built.plan.kernel;
  const Signature& signature = built.plan.signature;
  const dim3& block = shape.block;
  const bool hasState = description.usesVariables || description.usesConstants;
  const char* state = hasState ? function.module().stateOn(device) : nullptr;

  const bool translates = Mirror::mayStandIn(device);
  if (translates) refuseSignalsOverCopies(device, function, arguments);
  const auto valueOf = [&](const code::Parameter& parameter) -> const void* {
    switch (parameter.source) {
      case Source::State:
        return &state;
      case Source::AtomicLock:
      case Source::PinnedStart:
      case Source::PinnedBytes:
        return pinned.valueOf(parameter);
      case Source::BlockWidth:
        return &block.x;
      case Source::BlockHeight:
        return &block.y;
      case Source::BlockDepth:
        return &block.z;
      case Source::BlockCounters:
        return substitutes.blockCounters(device);
      case Source::Scratch:
        return &built.scratch->startIn(device.generation());
      case Source::DynamicShared:
        return nullptr;
      case Source::Argument:
      case Source::SpilledArgument:
        break;
    }
    const void* value = arguments[parameter.argument];
    const code::Argument& argument = description.arguments[parameter.argument];
    require(value);
    if (parameter.source == Source::SpilledArgument)
      return substitutes.spill(device, value, argument);
    const bool isPointer = argument.kind == code::Argument::Kind::Pointer;
    return translates && isPointer ? substitutes.translate(device, value) : value;
  };
  std::vector<const void*>& values = thisThread().parameterValues;
  values.clear();
  for (const code::Parameter& parameter : signature.parameters)
    values.push_back(valueOf(parameter));

  const backend::Launch request{workGroupsOf(built, shape), workItemsOf(built, shape),
                                values.data(), static_cast<uint32_t>(shape.sharedBytes)};
  try {
    use(built, request, choice);
  } catch (const backend::PointerRefused&) {
    if (built.plan.variant.pointersByValue) throw;
    function.passPointersByValue(device);
    pack(device, function, shape, arguments, checks, substitutes, use);
  } catch (const Error& error) {
    const bool isTuned = &built != &general;
    if (isTuned) choice.contest->concede();
    if (isTuned || (error.failure() == Failure::OutOfResources &&
                    function.boundRegisters(device, built, shape.blockThreads())))
      return pack(device, function, shape, arguments, checks, substitutes, use);
    throw Error(error.failure(),
                concat(function.displayName(), " on ", device.info().name, ": ", error.what()),
                error.where());
  }
}

void submitLaunch(Stream& stream, Function& function, const LaunchShape& shape,
                  void* const* arguments, code::MemoryChecks checks = code::MemoryChecks::None) {
  Device& device = stream.device();
  Substitutes substitutes(stream);
  const auto submit = [&](const BuiltKernel& built, const backend::Launch& request,
                          const Tuner::Choice& choice) {
    const auto enqueue = [&] {
      BuildTurns::submitKernel(stream, function.description().hasWaits, [&] {
        stream.submit([&](backend::Queue& queue) { queue.launch(*built.kernel, request); });
      });
    };
    reconcileHostCopies();
    const TracedWork traced(stream, function.internedName.load(std::memory_order_relaxed), shape,
                            built);
    if (function.description().usesGridSync) return submitInTurn(stream, enqueue);
    if (!choice.turn.number) [[likely]]
      return enqueue();
    SyncPoint start = stream.record(/*timed=*/true);
    enqueue();
    choice.contest->report(*choice.turn.number, std::move(start), stream.record(/*timed=*/true));
  };
  pack(device, function, shape, arguments, checks, substitutes, submit);
  substitutes.keepUntilDone();
}

// A CPU driver finishes compiling at the first launch, on one of its own threads.
std::shared_ptr<CrashNote> crashNoteFor(const Device& device, const char* kernel, bool isFirst) {
  if (device.info().type != backend::DeviceType::Cpu || !isFirst) return nullptr;
  return std::make_shared<CrashNote>(concat(
      "the kernel ", kernel, " was being compiled or first run on ", device.info().name,
      "\n  CHIP_CHECK=memory finds bad accesses, and ",
      "CHIP_DUMP_SPIRV=FOLDER saves the kernel's SPIR-V for a report to the driver's makers"));
}

void launchWatched(Stream& stream, Function& function, const LaunchShape& shape,
                   void* const* arguments) {
  Device& device = stream.device();
  require(arguments || function.description().arguments.empty());
  checkShape(device, function, shape);
  const bool isFirst = !function.internedName;
  if (isFirst) function.internedName = internedText(function.displayName());
  const char* name = thisThread().lastKernel = function.internedName;

  if (isFirst) startBuildingAhead(device);
  if (isFirst && function.description().hasWaits) buildBeforeWaitingKernel(device);

  std::optional<CheckedLaunch> checked;
  if (diagnostics().checksMemory) checked.emplace(device, function, shape, arguments);
  const code::MemoryChecks checks = checked ? checked->checks() : code::MemoryChecks::None;
  function.builtFor(device, shape, {checks});  // a crash in the build has a note of its own
  const std::shared_ptr<CrashNote> note = crashNoteFor(device, name, isFirst);
  submitLaunch(stream, function, shape, checked ? checked->arguments() : arguments, checks);
  if (checked) checked->keepUntilDone(stream);
  if (diagnostics().launchesBlock) {
    stream.drain();
    device.concludeWait();
  } else if (note) {
    note->handOver();
    stream.keepUntilDone(note);
  }
}

}  // namespace

void launch(Stream& stream, Function& function, const LaunchShape& shape, void* const* arguments) {
  refuseHostPointers(stream.device(), function, arguments);
  const char* name = function.internedName.load(std::memory_order_acquire);
  if (!name || diagnostics().watchesWork) [[unlikely]]
    return launchWatched(stream, function, shape, arguments);
  thisThread().lastKernel = name;
  submitLaunch(stream, function, shape, arguments);
}

bool isRecordable(Device& device, Function& function, const LaunchShape& shape) {
  // A kernel that recurses changes with hipLimitStackSize.
  return !function.description().usesGridSync && function.description().leastStackBytes == 0 &&
         !Mirror::mayStandIn(device) &&
         (device.info().hasPinnedAtomics || !function.description().hasUntracedAtomics) &&
         std::ranges::count(function.builtFor(device, shape).plan.signature.parameters,
                            Source::SpilledArgument, &code::Parameter::source) == 0;
}

std::optional<const BuiltKernel*> finalTunedVariant(Device& device, Function& function,
                                                    const LaunchShape& shape,
                                                    void* const* arguments) {
  if (!function.builtFor(device, shape).isTunable) return nullptr;
  return function.tunerFor(device).finalChoice(shape, arguments);
}

void recordLaunch(RecordedLaunches& recorded, Device& device, Function& function,
                  const LaunchShape& shape, void* const* arguments) {
  Substitutes substitutes(recorded);
  pack(device, function, shape, arguments, code::MemoryChecks::None, substitutes,
       [&](const BuiltKernel& built, const backend::Launch& request, const Tuner::Choice&) {
         recorded.recording->add(*built.kernel, request);
       });
}

}  // namespace chip::core
