#include "code/spirv.h"

#include <cstring>

#include "support/error.h"

namespace chip::code {
namespace {

Error damaged() { return {Failure::InvalidCode, "the SPIR-V module is truncated or damaged"}; }

}  // namespace

bool isSpirv(std::string_view bytes) {
  return bytes.size() >= kSpirvHeaderBytes && SpirvInstruction(bytes).word(0) == spv::MagicNumber;
}

uint32_t SpirvInstruction::word(size_t index) const {
  if (index >= wordCount()) throw damaged();
  uint32_t value = 0;
  std::memcpy(&value, bytes_.data() + index * sizeof value, sizeof value);
  return value;
}

std::string_view SpirvInstruction::stringAt(size_t index) const {
  const size_t start = index * sizeof(uint32_t);
  const size_t end = bytes_.find('\0', start);
  if (end == std::string_view::npos) throw damaged();
  return bytes_.substr(start, end - start);
}

SpirvReader::SpirvReader(std::string_view module) {
  if (!isSpirv(module)) throw Error(Failure::InvalidCode, "the device code is not SPIR-V");
  rest_ = module.substr(kSpirvHeaderBytes);
}

std::optional<SpirvInstruction> SpirvReader::next() {
  if (rest_.empty()) return std::nullopt;
  const size_t size = (SpirvInstruction(rest_).word(0) >> spv::WordCountShift) * sizeof(uint32_t);
  if (size == 0 || size > rest_.size()) throw damaged();
  const SpirvInstruction instruction(rest_.substr(0, size));
  rest_.remove_prefix(size);
  return instruction;
}

}  // namespace chip::code
