// Contexts. As in AMD's HIP, each is only a name for a device, which owns everything.
// A null entry on a thread's stack, or an empty stack, stands for its device's primary context.
#include "api/call.h"
#include "api/device_flags.h"
#include "core/reset.h"
#include "core/runtime.h"
#include "core/thread_state.h"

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

hipCtx_t primaryOf(const Device& device) { return immortal<PrimaryContexts>()[device.ordinal()]; }

hipCtx_t currentContext() {
  const std::vector<hipCtx_t>& stack = thisThread().contexts;
  return stack.empty() || !stack.back() ? primaryOf(currentDevice()) : stack.back();
}

int ordinalOf(hipCtx_t context) { return ContextHandles::get(context)->device->ordinal(); }

void push(hipCtx_t context) {
  const int ordinal = ordinalOf(context);
  ThreadState& thread = thisThread();
  // Popping must return to the device that hipSetDevice chose.
  if (!thread.contexts.empty()) thread.contexts.back() = currentContext();
  if (thread.contexts.empty() && thread.choseDevice) thread.contexts.push_back(currentContext());
  thread.contexts.push_back(context);
  thread.device = ordinal;
}

void pop() {
  ThreadState& thread = thisThread();
  if (!thread.contexts.empty()) thread.contexts.pop_back();
  const auto below =
      ContextHandles::find(thread.contexts.empty() ? nullptr : thread.contexts.back());
  if (below) thread.device = below->device->ordinal();
}

}  // namespace

hipError_t hipCtxCreate(hipCtx_t* context, unsigned flags, hipDevice_t device) {
  return call([&] {
    hipCtx_t& result = cleared(context);
    result = ContextHandles::add(
        std::make_shared<Context>(&deviceAt(device), checkedDeviceFlags(flags)));
    push(result);
  });
}

hipError_t hipCtxDestroy(hipCtx_t context) {
  return release([&] {
    require(context);
    require(ContextHandles::get(context)->flags, hipErrorInvalidContext);
    if (currentContext() == context) pop();
    ContextHandles::remove(context);
  });
}

hipError_t hipCtxPushCurrent(hipCtx_t context) {
  return call([&] { push(context); });
}

hipError_t hipCtxPopCurrent(hipCtx_t* context) {
  return call([&] {
    require(!thisThread().contexts.empty() || thisThread().choseDevice, hipErrorInvalidContext);
    setIfWanted(context, currentContext());
    pop();
  });
}

hipError_t hipCtxSetCurrent(hipCtx_t context) {
  return call([&] {
    if (!context) return pop();
    ThreadState& thread = thisThread();
    thread.device = ordinalOf(context);
    if (thread.contexts.empty()) thread.contexts.emplace_back();
    thread.contexts.back() = context;
  });
}

hipError_t hipCtxGetCurrent(hipCtx_t* context) {
  return call([&] { at(context) = currentContext(); });
}

hipError_t hipCtxGetDevice(hipDevice_t* device) {
  const Alias alias;
  return hipGetDevice(device);
}

hipError_t hipCtxGetApiVersion(hipCtx_t context, int* version) {
  return call([&] {
    if (context) ContextHandles::get(context);
    at(version) = HIP_VERSION;
  });
}

hipError_t hipCtxGetFlags(unsigned* flags) {
  return call([&] {
    at(flags) =
        ContextHandles::get(currentContext())->flags.value_or(currentDevice().preferences().flags);
  });
}

hipError_t hipCtxGetCacheConfig(hipFuncCache_t* config) {
  const Alias alias;
  return hipDeviceGetCacheConfig(config);
}

hipError_t hipCtxSetCacheConfig(hipFuncCache_t config) {
  const Alias alias;
  return hipDeviceSetCacheConfig(config);
}

hipError_t hipCtxGetSharedMemConfig(hipSharedMemConfig* config) {
  const Alias alias;
  return hipDeviceGetSharedMemConfig(config);
}

hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig config) {
  const Alias alias;
  return hipDeviceSetSharedMemConfig(config);
}

hipError_t hipCtxSynchronize() {
  const Alias alias;
  return hipDeviceSynchronize();
}

hipError_t hipCtxEnablePeerAccess(hipCtx_t peer, unsigned flags) {
  return call([&] { return hipDeviceEnablePeerAccess(ordinalOf(peer), flags); });
}

hipError_t hipCtxDisablePeerAccess(hipCtx_t peer) {
  return release([&] { return hipDeviceDisablePeerAccess(ordinalOf(peer)); });
}

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device) {
  return call([&] {
    hipCtx_t& result = cleared(context);
    Device& owner = deviceAt(device);
    owner.driver();
    result = primaryOf(owner);
  });
}

// The runtime API keeps a reference of its own, so the context lives on.
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device) {
  return release([&] { deviceAt(device); });
}

hipError_t hipDevicePrimaryCtxReset(hipDevice_t device) {
  return release([&] { resetDevice(deviceAt(device)); });
}

hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags) {
  return call([&] { deviceAt(device).preferences().flags = checkedDeviceFlags(flags); });
}

hipError_t hipDevicePrimaryCtxGetState(hipDevice_t device, unsigned* flags, int* active) {
  return call([&] {
    setIfWanted(flags, deviceAt(device).preferences().flags);
    setIfWanted(active, deviceAt(device).isOpen());
  });
}
