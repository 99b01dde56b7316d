// Atomic additions of halves and bfloat16, singly or in pairs, which some GPUs have as
// instructions. The portable module has them as imports, with the operands of SPIR-V's atomics.
#pragma once

#include "common/built_ins.h"

namespace chip::passes {

enum class NarrowFormat : unsigned { Half = 0, Bfloat16 = 1 };

// Until it is lowered, such an addition is an atomicrmw of integers that LLVM leaves alone. The
// name of its scope has the format.
Value* emitNarrowAddInstruction(IRBuilderBase& builder, Value* address, NarrowFormat format,
                                Value* bits);
std::optional<NarrowFormat> narrowFormatOf(const AtomicRMWInst& atomic);

Value* callNarrowAdd(IRBuilderBase& builder, Value* address, NarrowFormat format, Value* bits);
NarrowFormat narrowFormatOf(const CallInst& add);

// The operands and the result are the bits of one number, or of two.
Value* narrowSum(IRBuilderBase& builder, NarrowFormat format, Value* a, Value* b);

}  // namespace chip::passes
