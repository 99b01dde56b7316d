// NVIDIA's OpenCL driver assembles PTX one kernel at a time, and takes no other call meanwhile. But
// its assembler is also a library, which any number of chip-assemble processes may call without a
// device, and the driver loads a cubin in 0.1 ms.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace chip::backend {

// Gives what Compiler::load takes. Gives nothing if it is stopped, if the PTX is refused, or if the
// program or the library is missing; Compiler::build then does the work, or says what is wrong.
std::optional<std::string> assemblePtx(std::string_view ptx, uint32_t architecture,
                                       const std::stop_token& stop);

}  // namespace chip::backend
