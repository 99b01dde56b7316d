// A processor's own prefetcher does not follow masked loads well, and a stencil then takes twice as
// long. So where gangs run one after another, each asks for what a later one will read.
//
//   %x = call @llvm.masked.load(ptr %p, ...)   =>   call @llvm.prefetch(ptr %p + 1024)
//                                                   %x = call @llvm.masked.load(ptr %p, ...)
#include <llvm/Analysis/ValueTracking.h>

#include <set>

#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

constexpr int64_t kDistance = 1024;
// Loads this near to each other share a prefetch.
constexpr int64_t kNear = 128;

void prefetchIn(BasicBlock& block) {
  std::set<std::pair<Value*, int64_t>> done;
  for (Instruction& instruction : block) {
    auto* load = dyn_cast<IntrinsicInst>(&instruction);
    if (!load || load->getIntrinsicID() != Intrinsic::masked_load) continue;
    Value* address = load->getArgOperand(0);
    int64_t offset = 0;
    Value* base = GetPointerBaseWithConstantOffset(address, offset, block.getDataLayout());
    if (addressSpaceOf(address) != kGlobal || !done.emplace(base, offset / kNear).second) continue;
    IRBuilder<> builder(load);
    // For reading, into every level of the data cache.
    builder.CreateIntrinsic(Intrinsic::prefetch, address->getType(),
                            {builder.CreatePtrAdd(address, builder.getInt64(kDistance)),
                             builder.getInt32(0), builder.getInt32(3), builder.getInt32(1)});
  }
}

void prefetchRows(Module& module) {
  for (Function* kernel : kernelsOf(module))
    if (gangOf(*kernel).resident == 1) for_each(*kernel, prefetchIn);
}

const RegisterPass kPass("chip-prefetch-rows", prefetchRows);

}  // namespace
}  // namespace chip::passes
