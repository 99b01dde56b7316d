// Gives clock64 and wall_clock64 the driver's counter, or an emulated one where it has none.
//
//   call @__chip_clock_v1(i32 0)   =>   call @llvm.readcyclecounter()
#include <llvm/IR/IntrinsicsNVPTX.h>

#include "common/built_ins.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// About the cycles that a GPU spends on one reading of the emulated counter.
constexpr uint64_t kCyclesPerReading = 128;

// Each thread counts its own readings, so a loop that waits for time to pass does end.
Value* countReading(IRBuilderBase& builder, Value* count) {
  Value* now =
      builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), count, /*isVolatile=*/true),
                        builder.getInt64(kCyclesPerReading));
  builder.CreateStore(now, count, /*isVolatile=*/true);
  return now;
}

Value* reading(CallInst& call, const code::Target& target, Value* count) {
  IRBuilder<> builder(&call);
  const bool isWall = cast<ConstantInt>(call.getArgOperand(0))->isOne();
  if (target.kind == code::TargetKind::Nvidia) {
    return builder.CreateIntrinsic(
        call.getType(),
        isWall ? Intrinsic::nvvm_read_ptx_sreg_globaltimer : Intrinsic::nvvm_read_ptx_sreg_clock64,
        {});
  }
  if (target.shaderClock && (isWall || !target.cycleCounter)) {
    return callSpirv(builder, "ReadClockKHR", call.getType(),
                     builder.getInt32(static_cast<unsigned>(Scope::Device)));
  }
  if (target.cycleCounter)
    return builder.CreateIntrinsic(call.getType(), Intrinsic::readcyclecounter, {});
  return countReading(builder, count);
}

void lowerClocks(Module& module, const Job& job) {
  const StandIn count(PointerType::get(module.getContext(), kPrivate));
  for (CallInst* call : callsTo(module, kClock))
    replaceAndErase(call, reading(*call, job.target, count.get()));
  supplyFromKernels(*count, [](Function* kernel) {
    AllocaInst* variable = entryAlloca(*kernel, Type::getInt64Ty(kernel->getContext()));
    builderAtStart(*kernel).CreateStore(Constant::getNullValue(variable->getAllocatedType()),
                                        variable);
    return variable;
  });
}

const RegisterPass kPass("chip-lower-clocks", lowerClocks);

}  // namespace
}  // namespace chip::passes
