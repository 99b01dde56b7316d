// Reads the instructions of a SPIR-V module, checking only that they lie within it.
#pragma once

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <optional>
#include <string_view>

namespace chip::code {

inline constexpr size_t kSpirvHeaderBytes = 20;

bool isSpirv(std::string_view bytes);

// Access past its end throws Failure::InvalidCode.
class SpirvInstruction {
 public:
  explicit SpirvInstruction(std::string_view bytes) : bytes_(bytes) {}

  spv::Op opcode() const { return static_cast<spv::Op>(word(0) & spv::OpCodeMask); }
  size_t wordCount() const { return bytes_.size() / sizeof(uint32_t); }
  uint32_t word(size_t index) const;
  std::string_view stringAt(size_t index) const;
  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

class SpirvReader {
 public:
  // Throws Failure::InvalidCode, as next() does.
  explicit SpirvReader(std::string_view module);
  std::optional<SpirvInstruction> next();

 private:
  std::string_view rest_;
};

}  // namespace chip::code
