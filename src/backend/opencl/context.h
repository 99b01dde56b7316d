// An OpenCL context on one device.
#pragma once

#include "backend/backend.h"
#include "backend/opencl/description.h"

namespace chip::backend::opencl {

class Context {
 public:
  // Makes a context, unless it is given one of the program's.
  Context(Description description, cl_context adopted);

  const Description& device() const { return description_; }
  const Api& api() const { return description_.platform.api; }
  cl_context get() const { return context_.get(); }

  Owned<cl_command_queue> makeQueue(Priority priority, bool profiling) const;

 private:
  Description description_;
  Owned<cl_context> context_;
};

}  // namespace chip::backend::opencl
