// An OpenCL context on one device.
#pragma once

#include "backend/backend.h"
#include "backend/opencl/description.h"
#include "backend/opencl/first_launches.h"

namespace chip::backend::opencl {

class Context {
 public:
  // Makes a context, unless it is given one of the program's.
  Context(Description description, cl_context adopted);

  const Description& device() const { return description_; }
  const Api& api() const { return description_.platform.api; }
  cl_context get() const { return context_.get(); }
  FirstLaunches& firstLaunches() const { return firstLaunches_; }

  Owned<cl_command_queue> makeQueue(Priority priority, bool profiling) const;

 private:
  Description description_;
  Owned<cl_context> context_;
  mutable FirstLaunches firstLaunches_{api()};
};

}  // namespace chip::backend::opencl
