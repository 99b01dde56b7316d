// Runtime-owned memory that kernels may access, such as module variables and the printf buffer.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace chip::core {

class Device;

// Tells the memory checker of each range for as long as it lives. Does nothing if that is off.
class ExposedMemory {
 public:
  // Reports call it "the <bytes>-byte <noun> <name>". The name may be mangled.
  void add(Device& device, const char* start, size_t bytes, const char* noun,
           const std::string& name = {});

 private:
  std::vector<std::shared_ptr<const void>> ranges_;
};

}  // namespace chip::core
