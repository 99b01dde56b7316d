// NVIDIA's OpenCL driver launches a grid that is too long for the hardware in parts. It tells a
// kernel where its part starts, and the size of the whole, in environment registers.
//
//   %y = ctaid.y    =>   %y = ctaid.y + envreg1
//   %n = nctaid.y        %n = envreg7
#include "common/llvm_versions.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

constexpr unsigned kFirstOffsetRegister = 0;
constexpr unsigned kFirstSizeRegister = 6;

Value* readRegister(IRBuilderBase& builder, const Twine& name) {
  return builder.CreateIntrinsic(intrinsicNamed(("llvm.nvvm.read.ptx.sreg." + name).str()), {}, {});
}

void useWholeGrid(Module& module) {
  for (const auto& [axis, letter] : enumerate(StringRef("xyz"))) {
    const std::string index = std::string("ctaid.") + letter;
    for (CallInst* call : callsTo(module, "llvm.nvvm.read.ptx.sreg." + index)) {
      IRBuilder<> builder(call);
      Value* start = readRegister(builder, "envreg" + Twine(kFirstOffsetRegister + axis));
      replaceAndErase(call, builder.CreateAdd(readRegister(builder, index), start));
    }
    for (CallInst* call : callsTo(module, "llvm.nvvm.read.ptx.sreg.n" + index)) {
      IRBuilder<> builder(call);
      replaceAndErase(call, readRegister(builder, "envreg" + Twine(kFirstSizeRegister + axis)));
    }
  }
}

const RegisterPass kPass("chip-use-whole-grid", useWholeGrid);

}  // namespace
}  // namespace chip::passes
