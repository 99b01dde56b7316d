// Writes out __byte_perm, for a target that is not given it as an instruction.
//
//   %r = call @__chip_permute_bytes_v1(%low, %high, %s)
// becomes
//   %r = byte(%s.0) | byte(%s.1) << 8 | ...
#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void expandBytePermutes(Module& module) {
  for (CallInst* call : callsTo(module, kPermuteBytes)) {
    IRBuilder<> builder(call);
    Value* result = builder.getInt32(0);
    for (uint64_t i = 0; i < 4; ++i) {
      Value* selector = builder.CreateLShr(call->getArgOperand(2), 4 * i);
      Value* word = builder.CreateSelect(builder.CreateIsNull(builder.CreateAnd(selector, 4)),
                                         call->getArgOperand(0), call->getArgOperand(1));
      Value* byte = builder.CreateLShr(word, builder.CreateShl(builder.CreateAnd(selector, 3), 3));
      result = builder.CreateOr(builder.CreateShl(builder.CreateAnd(byte, 0xff), 8 * i), result);
    }
    replaceAndErase(call, result);
  }
}

const RegisterPass kPass("chip-expand-byte-permutes", expandBytePermutes);

}  // namespace
}  // namespace chip::passes
