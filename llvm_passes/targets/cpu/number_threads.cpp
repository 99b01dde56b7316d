// Computes threadIdx from the gang's index and the lane, and takes blockDim from three new
// parameters, because the driver launches each block as a single work-item.
//
//   %x = call @BuiltInLocalInvocationId(i32 0)
// becomes
//   %x = (@__chip_gang_index() * 16) % %width + @__chip_lane_id_v1()
#include "common/built_ins.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"
#include "transforms/block_shape.h"

namespace chip::passes {
namespace {

using Triple = std::array<Value*, 3>;

Triple indicesInOneRow(IRBuilderBase& builder, Value* first, Value* lane, const Triple& sizes,
                       const Gang& gang) {
  Triple indices = indicesOfThread(builder, first, sizes[0], sizes[1]);
  // The masks change no value. They tell Shapes how the indices are aligned, and that they are
  // small.
  indices[0] =
      builder.CreateAdd(builder.CreateAnd(indices[0], kMaxBlockThreads - gang.lanes), lane);
  for (const unsigned axis : {1, 2})
    indices[axis] = builder.CreateAnd(indices[axis], kMaxBlockThreads - 1);
  return indices;
}

// Uses real division instructions, which Progressions can follow across the lanes.
Triple indicesInAnyRow(IRBuilderBase& builder, Value* thread, const Triple& sizes) {
  Value* row = builder.CreateUDiv(thread, sizes[0]);
  return {builder.CreateURem(thread, sizes[0]), builder.CreateURem(row, sizes[1]),
          builder.CreateUDiv(row, sizes[1])};
}

void numberThreadsOf(Function*& kernel, const Gang& gang, const Job& job) {
  const std::vector<CallInst*> calls = allOf<CallInst>(*kernel);
  Triple sizes = appendBlockSizes(kernel);
  if (job.target.blocks.isColumn) std::ranges::rotate(sizes, sizes.begin() + 1);
  IRBuilder<> builder = builderAtStart(*kernel);
  Type* word = builder.getInt32Ty();
  if (gang.fitsRows) sizes[0] = builder.CreateAnd(sizes[0], 2 * kMaxBlockThreads - gang.lanes);
  Value* threads = builder.CreateMul(builder.CreateMul(sizes[0], sizes[1]), sizes[2]);
  callFunction(builder, kGangCount, builder.getVoidTy(),
               builder.CreateUDiv(builder.CreateAdd(threads, builder.getInt32(gang.lanes - 1)),
                                  builder.getInt32(gang.lanes)));

  Value* first =
      builder.CreateMul(callFunction(builder, kGangIndex, word, {}), builder.getInt32(gang.lanes));
  Value* lane = gang.lanes == 1 ? static_cast<Value*>(builder.getInt32(0))
                                : callWarpOperation(builder, kLaneId, {});
  Value* thread = builder.CreateAdd(first, lane);
  const Triple indices = gang.fitsRows ? indicesInOneRow(builder, first, lane, sizes, gang)
                                       : indicesInAnyRow(builder, thread, sizes);
  if (!gang.fitsRows) returnIf(builder, builder.CreateICmpUGE(thread, threads));
  replaceBlockShape(calls, indices, sizes);
}

void numberThreads(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module)) numberThreadsOf(kernel, gangOf(*kernel), job);
}

const RegisterPass kPass("chip-number-threads", numberThreads);

}  // namespace
}  // namespace chip::passes
