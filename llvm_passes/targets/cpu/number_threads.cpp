// Computes threadIdx from the gang's index and the lane, and takes blockDim from three new
// parameters, because the driver launches each block as a single work-item.
//
//   %x = call @BuiltInLocalInvocationId(i32 0)
// becomes
//   %x = (@__chip_gang_index() * 16) % %width + @__chip_lane_id_v1()
#include <llvm/IR/PatternMatch.h>

#include "common/built_ins.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"
#include "transforms/block_shape.h"
#include "tuning/steps.h"

namespace chip::passes {
namespace {

using Triple = std::array<Value*, 3>;

// Uses real division instructions, which Progressions can follow across the lanes.
Triple indicesInAnyRow(IRBuilderBase& builder, Value* thread, const Triple& sizes) {
  Value* row = builder.CreateUDiv(thread, sizes[0]);
  return {builder.CreateURem(thread, sizes[0]), builder.CreateURem(row, sizes[1]),
          builder.CreateUDiv(row, sizes[1])};
}

// From those of the gang's first thread. The masks change no value. They tell Shapes how the
// indices are aligned, and that they are small.
Triple indicesInOneRow(IRBuilderBase& builder, const Triple& first, Value* lane, const Gang& gang) {
  return {builder.CreateAdd(builder.CreateAnd(first[0], kMaxBlockThreads - gang.lanes), lane),
          builder.CreateAnd(first[1], kMaxBlockThreads - 1),
          builder.CreateAnd(first[2], kMaxBlockThreads - 1)};
}

// Gives the number of the gang's first thread.
Value* enterGang(IRBuilderBase& builder, Value* threads, const Gang& gang) {
  callFunction(builder, kGangCount, builder.getVoidTy(),
               builder.CreateUDiv(builder.CreateAdd(threads, builder.getInt32(gang.lanes - 1)),
                                  builder.getInt32(gang.lanes)));
  return builder.CreateNSWMul(callFunction(builder, kGangIndex, builder.getInt32Ty(), {}),
                              builder.getInt32(gang.lanes));
}

Value* laneIn(IRBuilderBase& builder, const Gang& gang) {
  if (gang.lanes == 1) return builder.getInt32(0);
  CallInst* lane = callWarpOperation(builder, kLaneId, {});
  markBelow(*lane, gang.lanes);
  return lane;
}

// Where gangs never wait for each other, the rows can be a loop round them, which divides less.
Triple indicesRowByRow(IRBuilderBase& builder, const Triple& sizes, const Gang& gang) {
  Value* row = emitRepeat(builder, builder.CreateMul(sizes[1], sizes[2]));
  Value* layer = divideSmall(builder, row, sizes[1]);
  Value* y = builder.CreateSub(row, builder.CreateMul(layer, sizes[1]));
  Value* x = enterGang(builder, sizes[0], gang);
  return indicesInOneRow(builder, {x, y, layer}, laneIn(builder, gang), gang);
}

Triple indicesInOneBlock(IRBuilderBase& builder, const Triple& sizes, const Gang& gang) {
  if (gang.fitsRows && gang.resident == 1) return indicesRowByRow(builder, sizes, gang);
  Value* threads = builder.CreateMul(builder.CreateMul(sizes[0], sizes[1]), sizes[2]);
  Value* first = enterGang(builder, threads, gang);
  Value* lane = laneIn(builder, gang);
  if (gang.fitsRows) {
    return indicesInOneRow(builder,
                           isa<Constant>(sizes[0])
                               ? indicesInAnyRow(builder, first, sizes)
                               : indicesOfThread(builder, first, sizes[0], sizes[1]),
                           lane, gang);
  }
  Value* thread = builder.CreateAdd(first, lane);
  const Triple indices = indicesInAnyRow(builder, thread, sizes);
  returnIf(builder, builder.CreateICmpUGE(thread, threads));
  return indices;
}

bool reads(const Value* value, StringRef builtIn) {
  while (isa<TruncInst, ZExtInst>(value) && value->getType()->getIntegerBitWidth() >= 32)
    value = cast<User>(value)->getOperand(0);
  return spirvNameOf(value) == builtIn &&
         cast<ConstantInt>(cast<User>(value)->getOperand(0))->isZero();
}

// Each blockIdx.x * width + threadIdx.x.
std::vector<BinaryOperator*> indicesInGrid(Function& kernel, uint64_t width) {
  using namespace PatternMatch;
  const auto isSum = [&](Value* start, Value* offset) {
    Value* block = nullptr;
    return (match(start, m_Mul(m_Value(block), m_SpecificInt(width))) ||
            (isPowerOf2_64(width) &&
             match(start, m_Shl(m_Value(block), m_SpecificInt(Log2_64(width)))))) &&
           reads(block, "BuiltInWorkgroupId") && reads(offset, "BuiltInLocalInvocationId");
  };
  std::vector<BinaryOperator*> sums = allOf<BinaryOperator>(kernel);
  erase_if(sums, [&](BinaryOperator* sum) {
    Value *left = nullptr, *right = nullptr;
    return !match(sum, m_AddLike(m_Value(left), m_Value(right))) ||
           !(isSum(left, right) || isSum(right, left));
  });
  return sums;
}

// The gangs make up one row of all the blocks, and are repeated for each row.
Triple indicesInMergedBlocks(IRBuilderBase& builder, const Triple& sizes, const Gang& gang,
                             uint32_t blocks, uint32_t gridWidth) {
  Function& kernel = *builder.GetInsertBlock()->getParent();
  const uint32_t width = cast<ConstantInt>(sizes[0])->getZExtValue();
  const std::vector<BinaryOperator*> sums = indicesInGrid(kernel, width);
  std::vector<CallInst*> blockReads = allOf<CallInst>(kernel);
  erase_if(blockReads, [](CallInst* call) { return !reads(call, "BuiltInWorkgroupId"); });

  Value* row = emitRepeat(builder, builder.CreateMul(sizes[1], sizes[2]));
  Value* group = emitIndex(builder, "WorkgroupId", 0);
  markBelow(*cast<CallInst>(cast<User>(group)->getOperand(0)), divideCeil(gridWidth, blocks));
  Value* firstBlock = builder.CreateNSWMul(group, builder.getInt32(blocks));
  Value* left = builder.CreateSub(builder.getInt32(gridWidth), firstBlock);
  Value* own = builder.CreateSelect(builder.CreateICmpULT(left, builder.getInt32(blocks)), left,
                                    builder.getInt32(blocks));
  Value* start = builder.CreateNSWMul(firstBlock, sizes[0]);
  Value* x =
      builder.CreateNSWAdd(start, enterGang(builder, builder.CreateMul(own, sizes[0]), gang));
  markBelow(*callsTo(*kernel.getParent(), kGangIndex).front(), blocks * width / gang.lanes);

  Value* lane = laneIn(builder, gang);
  Value* inGrid = builder.CreateNSWAdd(x, lane);
  for (BinaryOperator* sum : sums)
    sum->replaceAllUsesWith(builder.CreateZExt(inGrid, sum->getType()));
  for (CallInst* read : blockReads)
    read->replaceAllUsesWith(builder.CreateZExt(builder.CreateUDiv(x, sizes[0]), read->getType()));
  return indicesInOneRow(builder,
                         {builder.CreateURem(x, sizes[0]), builder.CreateURem(row, sizes[1]),
                          builder.CreateUDiv(row, sizes[1])},
                         lane, gang);
}

void numberThreadsOf(Function*& kernel, const Gang& gang, const Job& job) {
  const code::LaunchFacts& facts = job.target.facts;
  const std::vector<CallInst*> calls = allOf<CallInst>(*kernel);
  Triple sizes = appendBlockSizes(kernel);
  IRBuilder<> builder = builderAtStart(*kernel);
  if (calleeNameOf(&*builder.GetInsertPoint()) == kRepeat)
    builder.SetInsertPoint(builder.GetInsertPoint()->getNextNode());
  if (facts)
    transform(facts.block, sizes.begin(), [&](uint32_t size) { return builder.getInt32(size); });
  if (job.target.blocks.isColumn) std::ranges::rotate(sizes, sizes.begin() + 1);
  if (gang.fitsRows) sizes[0] = builder.CreateAnd(sizes[0], 2 * kMaxBlockThreads - gang.lanes);
  const code::Coarsening coarsening = coarseningOf(*kernel->getParent());
  const Triple indices =
      coarsening
          ? indicesInMergedBlocks(builder, sizes, gang, coarsening.threadsPerItem / facts.block[0],
                                  facts.grid[0].value)
          : indicesInOneBlock(builder, sizes, gang);
  replaceBlockShape(calls, indices, sizes);
}

void numberThreads(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module)) numberThreadsOf(kernel, gangOf(*kernel), job);
}

const RegisterPass kPass("chip-number-threads", numberThreads);

}  // namespace
}  // namespace chip::passes
