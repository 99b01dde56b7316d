#include "core/kernels/launch.h"

#include <algorithm>
#include <cstring>
#include <forward_list>

#include "core/kernels/module.h"
#include "core/memory/mirror.h"
#include "core/thread_state.h"
#include "support/error.h"

namespace chip::core {
namespace {

using code::Signature;
using Source = code::Parameter::Source;

// Exact wherever it is compared with a limit, and never wraps round.
uint64_t countOf(const dim3& size) {
  return std::min<uint64_t>(uint64_t{size.x} * size.y, UINT32_MAX) * size.z;
}

bool fits(const dim3& size, const std::array<uint32_t, 3>& limit) {
  return size.x && size.y && size.z && size.x <= limit[0] && size.y <= limit[1] &&
         size.z <= limit[2];
}

std::string spelled(const dim3& size) { return concat(size.x, 'x', size.y, 'x', size.z); }

// A launch that other HIP devices would take is a surprise, so it is explained by default.
LogLevel levelFor(bool isPortable) { return isPortable ? LogLevel::Error : LogLevel::Info; }

[[noreturn]] void refuseBlock(const Device& device, const Function& function, const dim3& block,
                              uint32_t limit) {
  const uint64_t threads = countOf(block);
  const uint32_t bound = function.description().maxBlockThreads;
  refuse(hipErrorInvalidConfiguration,
         concat(function.displayName(), " was launched with a block of ", threads, " threads (",
                spelled(block), "); its limit on ", device.info().name, " is ", limit),
         levelFor(threads && threads <= (bound ? bound : kMaxBlockThreads)));
}

// Kernels that synchronise their grid take turns: each needs the whole device, and one counter.
struct GridSyncTurns {
  std::mutex mutex;
  std::map<const Device*, Point> lastEnds;
};

template <class Submit>
void submitInTurn(Stream& stream, Submit submit) {
  auto& turns = immortal<GridSyncTurns>();
  const std::lock_guard lock(turns.mutex);
  Point& lastEnd = turns.lastEnds[&stream.device()];
  stream.waitFor(lastEnd);
  submit();
  lastEnd = stream.tail();
}

// Arguments that the kernel cannot take as they are. Few launches have any.
class Substitutes {
 public:
  const void* spill(Device& device, const void* value, const code::Argument& argument) {
    const auto block = std::make_shared<Block>(
        device.allocate(backend::MemoryKind::Host, argument.size + argument.alignment));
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

  void keepUntilDone(Stream& stream) {
    for (const std::shared_ptr<Block>& block : blocks_) stream.keepUntilDone(block);
  }

 private:
  std::forward_list<void*> pointers_;
  std::vector<std::shared_ptr<Block>> blocks_;
};

// Checks a launch, and gives `use` the kernel and what the backend takes.
template <class Use>
void pack(Device& device, Function& function, const LaunchShape& shape, void* const* arguments,
          Substitutes& substitutes, Use use) {
  const code::KernelDescription& description = function.description();
  require(arguments || description.arguments.empty());
  checkShape(device, function, shape);
  const BuiltKernel& built = function.builtFor(device, shape.block);
  const dim3& block = shape.block;
  const auto threads = static_cast<uint32_t>(countOf(block));
  if (threads > built.maxBlockThreads) refuseBlock(device, function, block, built.maxBlockThreads);
  const bool hasState = description.usesVariables || description.usesConstants;
  const char* state = hasState ? function.module().stateOn(device) : nullptr;

  const bool translates = Mirror::mayStandIn(device);
  const auto valueOf = [&](const code::Parameter& parameter) -> const void* {
    switch (parameter.source) {
      case Source::State:
        return &state;
      case Source::BlockWidth:
        return &block.x;
      case Source::BlockHeight:
        return &block.y;
      case Source::BlockDepth:
        return &block.z;
      case Source::Scratch:
        return &built.scratch->start();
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
  for (const code::Parameter& parameter : built.signature.parameters)
    values.push_back(valueOf(parameter));

  backend::Launch request{{shape.grid.x, shape.grid.y, shape.grid.z},
                          {block.x, block.y, block.z},
                          values.data(),
                          static_cast<uint32_t>(shape.sharedBytes)};
  if (built.signature.block != Signature::Block::AsGiven)
    request.blockThreads = {built.signature.block == Signature::Block::Flat ? threads : 1, 1, 1};
  try {
    use(*built.kernel, request);
  } catch (const Error& error) {
    throw Error(error.failure(),
                concat(function.displayName(), " on ", device.info().name, ": ", error.what()),
                error.where());
  }
}

}  // namespace

void checkShape(const Device& device, const Function& function, const LaunchShape& shape) {
  const backend::DeviceInfo& info = device.info();
  const uint32_t blockLimit = function.maxBlockThreads(device);
  if (!fits(shape.block, info.maxBlock) || countOf(shape.block) > blockLimit)
    refuseBlock(device, function, shape.block, blockLimit);
  if (!fits(shape.grid, info.maxGrid)) {
    const dim3 limit(info.maxGrid[0], info.maxGrid[1], info.maxGrid[2]);
    refuse(hipErrorInvalidConfiguration,
           concat(function.displayName(), " was launched with a grid of ", spelled(shape.grid),
                  "; the limit is ", spelled(limit)));
  }
  if (function.description().usesGridSync && countOf(shape.grid) > info.multiprocessors) {
    refuse(hipErrorCooperativeLaunchTooLarge,
           concat(function.displayName(), " synchronises a grid of ", countOf(shape.grid),
                  " blocks; ", info.name, " can hold ", info.multiprocessors));
  }
  const uint32_t staticBytes = function.description().staticSharedBytes;
  if (shape.sharedBytes > function.maxDynamicSharedBytes(device) ||
      staticBytes > info.sharedBytesPerBlock) {
    constexpr size_t kAmdSharedBytes = 64 << 10;
    refuse(
        hipErrorInvalidValue,
        concat(function.displayName(), " needs ", staticBytes, " static and ", shape.sharedBytes,
               " dynamic bytes of shared memory; ", info.name, " has ", info.sharedBytesPerBlock),
        levelFor(shape.sharedBytes <= kAmdSharedBytes));
  }
}

void submitLaunch(Stream& stream, Function& function, const LaunchShape& shape,
                  void* const* arguments) {
  Device& device = stream.device();
  Substitutes substitutes;
  const auto submit = [&](backend::Kernel& kernel, const backend::Launch& request) {
    const auto enqueue = [&] {
      stream.submit([&](backend::Queue& queue) { queue.launch(kernel, request); });
    };
    Mirror::reconcileAll();
    function.description().usesGridSync ? submitInTurn(stream, enqueue) : enqueue();
  };
  pack(device, function, shape, arguments, substitutes, submit);
  substitutes.keepUntilDone(stream);
}

bool isRecordable(Device& device, Function& function, const LaunchShape& shape) {
  return !function.description().usesGridSync && !Mirror::mayStandIn(device) &&
         !std::ranges::count(function.builtFor(device, shape.block).signature.parameters,
                             Source::SpilledArgument, &code::Parameter::source);
}

void recordLaunch(backend::Recording& recording, Device& device, Function& function,
                  const LaunchShape& shape, void* const* arguments) {
  Substitutes none;
  pack(device, function, shape, arguments, none,
       [&](backend::Kernel& kernel, const backend::Launch& request) {
         recording.add(kernel, request);
       });
}

std::vector<void*> argumentsIn(const Function& function, std::span<std::byte> buffer) {
  std::vector<void*> addresses;
  size_t offset = 0;
  for (const code::Argument& argument : function.description().arguments) {
    offset = roundUp(offset, argument.alignment);
    require(offset + argument.size <= buffer.size());
    addresses.push_back(buffer.data() + offset);
    offset += argument.size;
  }
  return addresses;
}

std::vector<void*> argumentsFromExtra(const Function& function, void* const* extra) {
  std::byte* buffer = nullptr;
  const size_t* bytes = nullptr;
  for (; *extra && *extra != HIP_LAUNCH_PARAM_END; extra += 2) {
    if (extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = static_cast<std::byte*>(extra[1]);
    } else {
      require(extra[0] == HIP_LAUNCH_PARAM_BUFFER_SIZE);
      bytes = static_cast<size_t*>(extra[1]);
    }
  }
  return argumentsIn(function, {buffer, buffer && bytes ? *bytes : 0});
}

int residentBlocks(Device& device, Function& function, int blockThreads, size_t sharedBytes) {
  require(blockThreads > 0);
  const backend::DeviceInfo& info = device.info();
  if (uint32_t(blockThreads) > function.builtFor(device).maxBlockThreads ||
      sharedBytes > function.maxDynamicSharedBytes(device))
    return 0;
  // Drivers do not tell a kernel's registers, so only one block is sure to fit.
  if (function.description().usesGridSync) return 1;
  const size_t byThreads = info.threadsPerMultiprocessor / roundUp(blockThreads, kWarpSize);
  const size_t byShared =
      info.sharedBytesPerBlock /
      std::max<size_t>(1, sharedBytes + function.description().staticSharedBytes);
  return static_cast<int>(
      std::clamp<size_t>(std::min(byThreads, byShared), 1, device.maxResidentBlocks()));
}

void checkCooperative(Device& device, Function& function, const LaunchShape& shape) {
  checkShape(device, function, shape);
  const uint64_t each =
      residentBlocks(device, function, static_cast<int>(countOf(shape.block)), shape.sharedBytes);
  require(countOf(shape.grid) <= each * device.info().multiprocessors,
          hipErrorCooperativeLaunchTooLarge);
}

}  // namespace chip::core
