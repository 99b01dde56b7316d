#include "core/devices/contexts.h"

#include <bit>

#include "core/base/handles.h"
#include "core/base/thread_state.h"
#include "core/devices/device_list.h"

namespace chip::core {
namespace {

struct Context {
  Device* device;
  std::optional<unsigned> flags;  // a primary context has its device's
};

using ContextHandles = Handles<Context, hipCtx_t, hipErrorInvalidContext>;

struct PrimaryContexts : std::vector<hipCtx_t> {
  PrimaryContexts() {
    for (Device* device : devices())
      push_back(ContextHandles::add(std::make_shared<Context>(device)));
  }
};

}  // namespace

hipCtx_t primaryContextOf(const Device& device) {
  return immortal<PrimaryContexts>()[device.ordinal()];
}

hipCtx_t currentContext() {
  const std::vector<hipCtx_t>& stack = thisThread().contexts;
  return stack.empty() || !stack.back() ? primaryContextOf(currentDevice()) : stack.back();
}

int ordinalOf(hipCtx_t context) { return ContextHandles::get(context)->device->ordinal(); }

void pushContext(hipCtx_t context) {
  const int ordinal = ordinalOf(context);
  ThreadState& thread = thisThread();
  // Popping must return to the device that hipSetDevice chose.
  if (!thread.contexts.empty()) thread.contexts.back() = currentContext();
  if (thread.contexts.empty() && thread.choseDevice) thread.contexts.push_back(currentContext());
  thread.contexts.push_back(context);
  thread.device = ordinal;
}

void popContext() {
  ThreadState& thread = thisThread();
  if (!thread.contexts.empty()) thread.contexts.pop_back();
  const auto below =
      ContextHandles::find(thread.contexts.empty() ? nullptr : thread.contexts.back());
  if (below) thread.device = below->device->ordinal();
}

unsigned checkedDeviceFlags(unsigned flags) {
  requireFlags(flags, hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax);
  require(std::popcount(flags & hipDeviceScheduleMask) <= 1);
  return flags;
}

hipCtx_t createContext(Device& device, unsigned flags) {
  hipCtx_t context =
      ContextHandles::add(std::make_shared<Context>(&device, checkedDeviceFlags(flags)));
  pushContext(context);
  return context;
}

void destroyContext(hipCtx_t context) {
  require(ContextHandles::get(context)->flags, hipErrorInvalidContext);
  if (currentContext() == context) popContext();
  ContextHandles::remove(context);
}

void setCurrentContext(hipCtx_t context) {
  if (!context) return popContext();
  ThreadState& thread = thisThread();
  thread.device = ordinalOf(context);
  if (thread.contexts.empty()) thread.contexts.emplace_back();
  thread.contexts.back() = context;
}

bool hasCurrentContext() { return !thisThread().contexts.empty() || thisThread().choseDevice; }

unsigned currentContextFlags() {
  return ContextHandles::get(currentContext())->flags.value_or(currentDevice().preferences().flags);
}

void setCurrentDevice(const Device& device) {
  ThreadState& thread = thisThread();
  if (thread.device != device.ordinal() && !thread.contexts.empty())
    thread.contexts.back() = nullptr;
  thread.device = device.ordinal();
  thread.choseDevice = true;
}

void setDefaultDevice(int ordinal) {
  if (!thisThread().choseDevice) thisThread().device = ordinal;
}

}  // namespace chip::core
