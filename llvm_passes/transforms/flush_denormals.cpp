// -fgpu-flush-denormals-to-zero: as on a GPU, float operations take subnormal operands for zeros,
// and give zeros for subnormal results, keeping the sign. OpenCL's own option is only a hint.
//
//   %r = fmul float %a, %b
// becomes
//   %r = flush(fmul float flush(%a), flush(%b))
#include "common/built_ins.h"
#include "common/job.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isFloat(const Value* value) { return value->getType()->isFloatTy(); }

// Moves, and changes of sign, keep their bits.
bool isArithmetic(const Instruction& instruction) {
  StringRef name = spirvNameOf(&instruction);
  if (name.consume_front("ocl_")) return name != "fabs" && name != "copysign";
  return isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst>(instruction);
}

// With integers, which no driver's options affect.
Value* flushed(IRBuilderBase& builder, Value* value) {
  constexpr uint32_t kExponent = 0x7f800000;
  constexpr uint32_t kSign = 0x80000000;
  Value* bits = builder.CreateBitCast(value, builder.getInt32Ty());
  Value* isTiny = builder.CreateIsNull(builder.CreateAnd(bits, kExponent));
  return builder.CreateBitCast(builder.CreateSelect(isTiny, builder.CreateAnd(bits, kSign), bits),
                               value->getType());
}

void flushAround(Function& function, function_ref<bool(const Instruction&)> needsFlushing) {
  std::vector<Instruction*> operations = allOf(function);
  erase_if(operations, [&](const Instruction* candidate) { return !needsFlushing(*candidate); });
  SmallPtrSet<Value*, 32> flushedResults;
  for (Instruction* operation : operations) {
    if (!isFloat(operation)) continue;
    const SmallVector<Use*> uses(make_pointer_range(operation->uses()));
    IRBuilder<> builder(operation->getNextNode());
    Value* result = flushed(builder, operation);
    for (Use* use : uses) use->set(result);
    flushedResults.insert(result);
  }
  for (Instruction* operation : operations) {
    IRBuilder<> builder(operation);
    for (Use& operand : operation->operands())
      if (isFloat(operand) && !flushedResults.contains(operand))
        operand.set(flushed(builder, operand));
  }
}

// PTX has an .ftz form of its instructions, but lower_to_nvvm.cpp picks the approximate ones
// itself.
bool lacksPtxFlushing(const Instruction& instruction) {
  return spirvNameOf(&instruction).starts_with(kNativeMathPrefix);
}

void flushDenormals(Module& module, const Job& job) {
  const bool isPtx = job.target.kind == code::TargetKind::Nvidia;
  for (Function* function : definitionsOf(module))
    flushAround(*function, isPtx ? lacksPtxFlushing : isArithmetic);
}

// After libdevice is linked, whose functions must agree with their callers to be inlined.
void selectFtzInstructions(Module& module) {
  for (Function* function : definitionsOf(module))
    function->addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
}

const RegisterPass kFlush("chip-flush-denormals", flushDenormals);
const RegisterPass kSelectFtz("chip-select-ftz-instructions", selectFtzInstructions);

}  // namespace
}  // namespace chip::passes
