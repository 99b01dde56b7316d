// NVIDIA's assembler tells a kernel's registers only in its log, which is empty if the driver found
// the PTX in its own cache. So the count is read once, and kept at the end of the binary.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace chip::backend::opencl {

// The same code, as the driver has never seen it.
std::string madeUnique(std::string_view ptx);
// Zero if it has no count.
uint32_t registersInLog(std::string_view log);

std::string withRegisters(std::string binary, uint32_t registers);
// Takes off what withRegisters added. Zero if there is none.
uint32_t takeRegisters(std::string_view& binary);

}  // namespace chip::backend::opencl
