// NVIDIA's OpenCL driver refuses a launch whose shared memory reaches 48 KiB, but only where the
// kernel takes some as a parameter.
#pragma once

#include <cstdint>
#include <string>

namespace chip::code {

// The PTX of a kernel from chip-jit, with an array in place of its last parameter, which is its
// dynamic shared memory.
std::string withFixedSharedMemory(std::string ptx, uint32_t bytes);

}  // namespace chip::code
