// Encodes SPIR-V instructions, for everything that rewrites a module.
#pragma once

#include <string>
#include <vector>

#include "code/spirv.h"

namespace chip::code {

using SpirvWords = std::vector<uint32_t>;

// A literal string operand: the text, then zeros up to the end of a word.
SpirvWords literalString(std::string_view text);

void appendInstruction(std::string& module, spv::Op opcode, const SpirvWords& operands);

}  // namespace chip::code
