// Writes out the dot products of bytes, for a target that is not given them as an instruction.
//
//   %r = call @__chip_dot_bytes_v1(%a, %b, %sum, 3)   =>   %r = %sum + sext(a.0) * sext(b.0) + ...
#include "common/amd_imports.h"
#include "common/built_ins.h"
#include "common/job.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void expandDotProducts(Module& module, const Job& job) {
  for (CallInst* call : callsTo(module, kDotBytes)) {
    IRBuilder<> builder(call);
    const uint64_t signs = cast<ConstantInt>(call->getArgOperand(3))->getZExtValue();
    const auto byteOf = [&](unsigned operand, uint64_t i) {
      Value* word = call->getArgOperand(operand);
      // Intel's compiler makes dp4a of the elements of vectors. LLVM casts a constant by way of a
      // vector of one, which SPIR-V lacks.
      Value* byte =
          job.target.kind == code::TargetKind::IntelGpu && !isa<Constant>(word)
              ? builder.CreateExtractElement(
                    builder.CreateBitCast(word, FixedVectorType::get(builder.getInt8Ty(), 4)),
                    builder.getInt32(i))
              : builder.CreateTrunc(builder.CreateLShr(word, 8 * i), builder.getInt8Ty());
      return builder.CreateIntCast(byte, word->getType(), signs >> operand & 1);
    };
    Value* sum = call->getArgOperand(2);
    for (uint64_t i = 0; i < 4; ++i) {
      Value* first = byteOf(0, i);
      sum = builder.CreateAdd(sum, builder.CreateNSWMul(first, byteOf(1, i)));
    }
    replaceAndErase(call, sum);
  }
}

const RegisterPass kPass("chip-expand-dot-products", expandDotProducts);

}  // namespace
}  // namespace chip::passes
