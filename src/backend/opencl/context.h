// An OpenCL context on one device.
#pragma once

#include "backend/backend.h"
#include "backend/opencl/description.h"

namespace chip::backend::opencl {

class Context {
 public:
  explicit Context(Description description);

  const Description& device() const { return description_; }
  const Api& api() const { return description_.platform.api; }
  cl_context get() const { return context_.get(); }

  Owned<cl_command_queue> makeQueue(Priority priority, bool profiling) const;

 private:
  Description description_;
  Owned<cl_context> context_;
};

}  // namespace chip::backend::opencl
