// The C boundary of hiprtc. It needs no device, and never starts the runtime.
#pragma once

#include <hip/hiprtc.h>

#include <exception>
#include <mutex>

#include "core/base/handles.h"
#include "support/log.h"

namespace chip::rtc {

template <class Condition>
void expect(const Condition& condition, hiprtcResult otherwise = HIPRTC_ERROR_INVALID_INPUT) {
  if (!condition) throw otherwise;
}

template <class Body>
hiprtcResult call(Body body, const char* name = __builtin_FUNCTION()) {
  try {
    body();
    return HIPRTC_SUCCESS;
  } catch (hiprtcResult refusal) {
    return refusal;
  } catch (const std::bad_alloc&) {
    return HIPRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::exception& error) {
    log(LogLevel::Error, name, ": ", error.what());
    return HIPRTC_ERROR_INTERNAL_ERROR;
  }
}

// The object behind a handle, which no other thread uses meanwhile.
template <class Object>
class Locked {
 public:
  explicit Locked(typename Object::Handle handle) : object_(Table::find(handle)) {
    expect(object_, Object::kInvalid);
    lock_ = std::unique_lock(object_->mutex);
  }
  Object* operator->() const { return object_.get(); }

  using Table = core::Handles<Object, typename Object::Handle>;

 private:
  std::shared_ptr<Object> object_;
  std::unique_lock<std::mutex> lock_;
};

}  // namespace chip::rtc
