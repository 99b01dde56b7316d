// A resource of the program's, destroyed when neither it nor any graph still refers to it.
#pragma once

#include "core/base/handles.h"

namespace chip::core {

// Graphs hold it by shared_ptr. The program's own references are counted here, under lockGraphs().
class UserObject : public std::enable_shared_from_this<UserObject> {
 public:
  UserObject(void* resource, hipHostFn_t destroy) : resource_(resource), destroy_(destroy) {}
  ~UserObject();

  static hipUserObject_t create(void* resource, hipHostFn_t destroy, unsigned references);
  void retain(unsigned count);
  void release(unsigned count);

 private:
  void* const resource_;
  const hipHostFn_t destroy_;
  hipUserObject_t handle_ = nullptr;
  uint64_t references_ = 0;
  std::shared_ptr<UserObject> whileReferenced_;  // itself
};

// Refuses one that is on its way to destruction, which may be on the thread of a stream.
std::shared_ptr<UserObject> userObjectOf(hipUserObject_t handle);

}  // namespace chip::core
