#include "code/spirv_writer.h"

namespace chip::code {

SpirvWords literalString(std::string_view text) {
  SpirvWords words(text.size() / sizeof(uint32_t) + 1);
  text.copy(reinterpret_cast<char*>(words.data()), text.size());
  return words;
}

void appendInstruction(std::string& module, spv::Op opcode, const SpirvWords& operands) {
  const uint32_t head =
      (operands.size() + 1) << spv::WordCountShift | static_cast<uint32_t>(opcode);
  module.append(reinterpret_cast<const char*>(&head), sizeof head);
  module.append(reinterpret_cast<const char*>(operands.data()), operands.size() * sizeof head);
}

}  // namespace chip::code
