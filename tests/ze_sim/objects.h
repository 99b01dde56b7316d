// The driver's handles, its one lock, and the checks that every entry point shares.
#pragma once

#include <level_zero/ze_ddi.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>

#include "ze_sim/report.h"

namespace ze_sim {

// Guards all of the driver's state. Entry points hold it, except while they wait or compile.
std::mutex& driverMutex();

// Releases the driver's lock for a scope.
struct Unlocked {
  Unlocked() { driverMutex().unlock(); }
  ~Unlocked() { driverMutex().lock(); }
};

struct Context;

struct Object {
  virtual ~Object() = default;
  // Called when the first unfinished command comes to use it, and when the last has ended.
  virtual void noteUse(bool /*isInUse*/) {}

  const char* kind = "";
  void* handle = nullptr;
  Context* context = nullptr;
  int dependents = 0;  // unfinished commands, and objects made from this one
  Object* parent = nullptr;
};

struct Context : Object {
  static constexpr const char* kKind = "context";
  // What ZE_SIM_INJECT asked for when the context was made.
  std::string faultyCall;
  int callsBeforeFault = -1;
  std::string fault;
  bool stopping = false;  // it runs no more commands
  bool lost = false;      // and the last has ended, so calls now say so
};

// The entry point that this thread is in.
inline thread_local const char* currentCall = "";

void require(bool condition, const auto&... otherwise) {
  if (!condition) report(currentCall, ": ", otherwise...);
}

// Handles are never reused, so a stale one is always caught.
void* registerObject(std::unique_ptr<Object> object, Object* parent);
Object* findObject(const void* handle);
void destroyObject(const void* handle);

template <class T>
T& lookUp(const void* handle) {
  auto* object = dynamic_cast<T*>(findObject(handle));
  require(object, "the ", T::kKind, " was destroyed, or never made");
  return *object;
}

template <class T, class Handle>
T& create(Handle* handle, Object* parent) {
  auto object = std::make_unique<T>();
  T& made = *object;
  made.kind = T::kKind;
  *handle = static_cast<Handle>(registerObject(std::move(object), parent));
  return made;
}

template <class T, class Handle>
ze_result_t destroy(Handle handle) {
  lookUp<T>(handle);
  destroyObject(handle);
  return ZE_RESULT_SUCCESS;
}

// Answers a query for a count, or for that many items.
template <class Item>
ze_result_t answerList(uint32_t available, uint32_t* count, Item* items, const auto& fill) {
  if (*count == 0 || *count > available) *count = available;
  for (uint32_t index = 0; items && index < *count; ++index) fill(items[index], index);
  return ZE_RESULT_SUCCESS;
}

// The structure of this type in a pNext chain, if any.
template <class T>
T* extension(const void* next, ze_structure_type_t type) {
  for (auto* link = static_cast<const ze_base_desc_t*>(next); link;
       link = static_cast<const ze_base_desc_t*>(link->pNext)) {
    if (link->stype == type) return reinterpret_cast<T*>(const_cast<ze_base_desc_t*>(link));
  }
  return nullptr;
}

void requireType(const auto* structure, ze_structure_type_t type) {
  require(structure->stype == type, "a structure has the wrong stype");
}

// What the specification says of an entry point's first argument.
enum Rules {
  kShared = 0,
  kOneThread = 1,  // no two threads may pass the same handle at once
  kReleases = 2,   // it works on a lost device, and no fault is injected into it
};

// Objects to a second thread that uses the handle within its scope. A null handle is ignored.
class ExclusiveUse {
 public:
  explicit ExclusiveUse(const void* handle);
  ~ExclusiveUse();

 private:
  const void* handle_;
};

// One call of an entry point, which holds the driver's lock.
class Call {
 public:
  Call(const void* subject, int rules);
  // The injected or lasting error that the call must return instead of running.
  ze_result_t fault() const;

 private:
  const void* subject_;
  int rules_;
  ExclusiveUse exclusive_;
  std::lock_guard<std::mutex> lock_{driverMutex()};
};

// A slot of a table that the oldest headers lack, so many after the last that they have.
template <class... Parameters>
auto& slotAfter(auto& last, int distance) {
  return reinterpret_cast<ze_result_t (**)(Parameters...)>(&last)[distance];
}

}  // namespace ze_sim

// Wraps a function, the last argument, for a slot of a loader's table.
#define ZE_SIM_CHECKED(name, rules, ...)                                       \
  [](auto subject, auto... rest) -> ze_result_t {                              \
    currentCall = name;                                                        \
    const Call call(subject, rules);                                           \
    const ze_result_t fault = call.fault();                                    \
    return fault != ZE_RESULT_SUCCESS ? fault : __VA_ARGS__(subject, rest...); \
  }

#define ZE_SIM_ENTRY(Table, Name, ...) \
  table->pfn##Name = ZE_SIM_CHECKED("ze" #Table #Name, __VA_ARGS__)

// Starts the function that fills a table for the loader.
#define ZE_SIM_TABLE(Table, type)                                                                  \
  static void fill##Table(type* table);                                                            \
  extern "C" ZE_DLLEXPORT ze_result_t zeGet##Table##ProcAddrTable(ze_api_version_t, type* table) { \
    fill##Table(table);                                                                            \
    return ZE_RESULT_SUCCESS;                                                                      \
  }                                                                                                \
  static void fill##Table(type* table)
