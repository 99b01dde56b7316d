#include "core/graphs/user_object.h"

namespace chip::core {
namespace {

using UserObjectHandles = Handles<std::weak_ptr<UserObject>, hipUserObject_t>;

void checkCount(unsigned count) { require(count > 0 && count <= INT_MAX); }

}  // namespace

UserObject::~UserObject() {
  UserObjectHandles::forget(handle_);
  destroy_(resource_);
}

hipUserObject_t UserObject::create(void* resource, hipHostFn_t destroy, unsigned references) {
  require(destroy);
  checkCount(references);
  const auto object = std::make_shared<UserObject>(resource, destroy);
  object->retain(references);
  return object->handle_ =
             UserObjectHandles::add(std::make_shared<std::weak_ptr<UserObject>>(object));
}

void UserObject::retain(unsigned count) {
  checkCount(count);
  references_ += count;
  whileReferenced_ = shared_from_this();
}

void UserObject::release(unsigned count) {
  require(count > 0 && count <= references_);
  references_ -= count;
  if (references_ == 0) whileReferenced_ = nullptr;
}

std::shared_ptr<UserObject> userObjectOf(hipUserObject_t handle) {
  std::shared_ptr<UserObject> object = UserObjectHandles::get(handle)->lock();
  require(object);
  return object;
}

}  // namespace chip::core
