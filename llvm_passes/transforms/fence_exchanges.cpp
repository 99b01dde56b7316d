// Keeps a warp in lockstep across branches and round loops too. A CPU's vectors are so anyway. On
// NVIDIA's GPUs it would slow every thread that keeps a table of its own in shared memory.
#include "analysis/lockstep.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void fenceExchanges(Module& module) {
  for (Function* kernel : kernelsOf(module)) for_each(unfencedExchangesOf(*kernel), addWarpBarrier);
}

const RegisterPass kPass("chip-fence-exchanges", fenceExchanges);

}  // namespace
}  // namespace chip::passes
