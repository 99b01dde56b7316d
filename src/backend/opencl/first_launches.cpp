#include "backend/opencl/first_launches.h"

#include "support/text.h"

namespace chip::backend::opencl {

void FirstLaunches::watch(cl_event event, std::string kernel) {
  const std::lock_guard lock(mutex_);
  launches_.emplace_back(event, std::move(kernel));
  isWatching_ = true;
}

void FirstLaunches::checkEach() {
  const std::lock_guard lock(mutex_);
  launches_.remove_if([&](const auto& launch) {
    const auto state =
        queryValue<cl_int>(api_.clGetEventInfo, launch.first, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (state < 0) {
      throw Error(Failure::DeviceLost,
                  concat("the first launch of ", launch.second, " ended with ", statusName(state)));
    }
    if (state == CL_COMPLETE) api_.clReleaseEvent(launch.first);
    return state == CL_COMPLETE;
  });
  isWatching_ = !launches_.empty();
}

}  // namespace chip::backend::opencl
