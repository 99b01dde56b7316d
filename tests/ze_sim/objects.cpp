#include "ze_sim/objects.h"

#include <unordered_map>
#include <unordered_set>

#include "ze_sim/scheduler.h"

namespace ze_sim {
namespace {

// Never destroyed: commands may still run during exit.
struct Registry {
  std::mutex mutex;
  std::unordered_map<const void*, std::unique_ptr<Object>> objects;
  uintptr_t lastHandle = 0x5130'0000'0000;

  // Apart from the driver's lock, which would hide that two calls overlap.
  std::mutex busyMutex;
  std::unordered_set<const void*> busy;
}& registry = *new Registry;

}  // namespace

std::mutex& driverMutex() { return registry.mutex; }

void* registerObject(std::unique_ptr<Object> object, Object* parent) {
  object->parent = parent;
  object->context = parent ? parent->context : dynamic_cast<Context*>(object.get());
  if (parent) ++parent->dependents;
  void* handle = object->handle = reinterpret_cast<void*>(registry.lastHandle += 16);
  registry.objects.emplace(handle, std::move(object));
  return handle;
}

Object* findObject(const void* handle) {
  const auto found = registry.objects.find(handle);
  return found == registry.objects.end() ? nullptr : found->second.get();
}

void destroyObject(const void* handle) {
  Object& object = *findObject(handle);
  if (object.dependents > 0) {
    for (const auto& [_, other] : registry.objects) {
      require(other->parent != &object, "the ", object.kind, " leaks its ", other->kind);
    }
    require(false, "an unfinished command still uses the ", object.kind);
  }
  if (object.parent) --object.parent->dependents;
  registry.objects.erase(handle);
}

ExclusiveUse::ExclusiveUse(const void* handle) : handle_(handle) {
  if (!handle) return;
  const std::lock_guard lock(registry.busyMutex);
  require(registry.busy.insert(handle).second, "two threads use one handle at the same time");
}

ExclusiveUse::~ExclusiveUse() {
  if (!handle_) return;
  const std::lock_guard lock(registry.busyMutex);
  registry.busy.erase(handle_);
}

Call::Call(const void* subject, int rules)
    : subject_(subject), rules_(rules), exclusive_(rules & kOneThread ? subject : nullptr) {}

ze_result_t Call::fault() const {
  const Object* object = findObject(subject_);
  if (!object || !object->context || (rules_ & kReleases)) return ZE_RESULT_SUCCESS;
  Context& context = *object->context;
  if (context.lost) return ZE_RESULT_ERROR_DEVICE_LOST;
  if (context.callsBeforeFault < 0 ||
      !std::string_view(currentCall).starts_with(context.faultyCall) ||
      context.callsBeforeFault-- > 0) {
    return ZE_RESULT_SUCCESS;
  }
  if (context.fault == "out-of-memory") return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  // As with a real fault, the call that causes it succeeds.
  context.fault == "hang" ? hang(context) : loseDevice(context);
  return ZE_RESULT_SUCCESS;
}

}  // namespace ze_sim
