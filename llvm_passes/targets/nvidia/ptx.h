// LLVM's NVPTX target, set up for NVIDIA's OpenCL driver.
#pragma once

#include <llvm/Target/TargetMachine.h>

#include <memory>
#include <string>

#include "code/target.h"
#include "common/ir.h"

namespace chip::passes {

// The architecture to generate for, such as 90: the newest that CHIP knows and the device runs.
unsigned ptxArchitectureFor(const code::Target& target);

// The constraint for an operand of inline PTX.
const char* registerFor(const Type* type);
// An instruction that only computes, and that LLVM cannot see into. $0 is its result.
Value* computeInPtx(IRBuilderBase& builder, StringRef text, Type* result,
                    ArrayRef<Value*> operands);

std::unique_ptr<TargetMachine> nvptxMachineFor(const code::Target& target);

// For a module that has been through pipeline.cpp.
std::string emitPtx(Module& module, const code::Target& target);

}  // namespace chip::passes
