// How everything below the C API fails. The API turns a Failure into a HIP code.
#pragma once

#include <source_location>
#include <stdexcept>
#include <string>

namespace chip {

enum class Failure {
  InvalidArgument,
  OutOfMemory,
  OutOfResources,  // a launch needs more registers or shared memory than there is
  Unsupported,
  InvalidCode,      // a damaged code object
  NoCodeForDevice,  // a sound code object with nothing that the device can run
  BuildFailed,
  DeviceLost,  // also a fault in a kernel, where the driver says no more
  IllegalAddress,
  Driver,  // any other error from a driver
  System,  // a file or a child process
};

class Error : public std::runtime_error {
 public:
  Error(Failure failure, const std::string& message,
        std::source_location where = std::source_location::current())
      : std::runtime_error(message), failure_(failure), where_(where) {}

  Failure failure() const { return failure_; }
  const std::source_location& where() const { return where_; }

 private:
  Failure failure_;
  std::source_location where_;
};

}  // namespace chip
