#include "core/launch/arguments.h"

#include "core/memory/heap.h"

namespace chip::core {

std::vector<void*> argumentsIn(const Function& function, std::span<std::byte> buffer) {
  std::vector<void*> addresses;
  size_t offset = 0;
  for (const code::Argument& argument : function.description().arguments) {
    offset = roundUp(offset, argument.alignment);
    require(offset + argument.size <= buffer.size());
    addresses.push_back(buffer.data() + offset);
    offset += argument.size;
  }
  return addresses;
}

std::vector<void*> argumentsFromExtra(const Function& function, void* const* extra) {
  std::byte* buffer = nullptr;
  const size_t* bytes = nullptr;
  for (; *extra && *extra != HIP_LAUNCH_PARAM_END; extra += 2) {
    if (extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = static_cast<std::byte*>(extra[1]);
    } else {
      require(extra[0] == HIP_LAUNCH_PARAM_BUFFER_SIZE);
      bytes = static_cast<size_t*>(extra[1]);
    }
  }
  return argumentsIn(function, {buffer, buffer && bytes ? *bytes : 0});
}

}  // namespace chip::core
