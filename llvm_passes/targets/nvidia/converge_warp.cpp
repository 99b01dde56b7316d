// On NVIDIA's GPUs, lanes that diverge need not reconverge, and each warp operation must name its
// lanes. HIP's plain forms name none. So the control flow is linearised for the warp, and a ballot
// finds the active lanes.
//
//   if (c) shuffle(0, x);   =>   lanes = ballot(~0, c); if (c) shuffle(lanes, x);
//   if (c) ballot(0, p);         ballot(0, c && p);
//
// The hardware lets `_sync` calls meet across branches, and lanes wait for each other. Linearising
// would prevent that, so a kernel that needs both has its lanes scheduled in software.
#include "analysis/meetings.h"
#include "analysis/releases.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/nvidia/warp_indices.h"
#include "transforms/schedule_lanes.h"
#include "transforms/whole_warp.h"

namespace chip::passes {
namespace {

// PTX has a move for each variable of a state machine at each stop. Past this many, the assembler
// takes minutes and spills them all anyway.
constexpr size_t kMostCopies = 2000;

bool isPlainBallot(const Value* instruction) {
  return calleeNameOf(instruction) == kBallot && isMaskless(instruction);
}

class NamedLanes : public WholeWarp {
 public:
  explicit NamedLanes(bool narrowsSyncWarp) : narrowsSyncWarp_(narrowsSyncWarp) {}

  // Code for AMD's GPUs calls __syncwarp() with part of a warp.
  bool needsConvergence(const Value* instruction) const override {
    if (isMaskless(instruction)) return true;
    if (!narrowsSyncWarp_ || calleeNameOf(instruction) != kSyncWarp) return false;
    const auto* mask = dyn_cast<ConstantInt>(cast<CallInst>(instruction)->getArgOperand(0));
    return mask && mask->isMinusOne();
  }

  // The assembler guards each operation that names other lanes than all.
  bool isCollective(const Value* instruction) const override {
    return WholeWarp::isCollective(instruction) || isPlainBallot(instruction);
  }

  void predicate(CallInst& collective, Value* isOnPath) override {
    if (!isPlainBallot(&collective)) return WholeWarp::predicate(collective, isOnPath);
    IRBuilder<> builder(&collective);
    collective.setOperand(
        1, builder.CreateSelect(isOnPath, collective.getOperand(1), builder.getInt32(0)));
  }

  bool needsMembers(const Value* instruction) const override {
    return isWarpOperation(instruction) && !isPlainBallot(instruction);
  }

  bool releasesReturnedThreads() const override { return true; }

  // The program's own mask may name inactive lanes, which would never arrive.
  void tellMembers(IRBuilderBase& builder, BasicBlock& block, Value* isOnPath) override {
    Value* members = ballot(builder, isOnPath);
    for (Instruction& operation : block) {
      if (!isWarpOperation(&operation)) continue;
      operation.setOperand(
          0, needsConvergence(&operation)
                 ? members
                 : IRBuilder<>(&operation).CreateAnd(operation.getOperand(0), members));
    }
  }

 private:
  bool narrowsSyncWarp_;
};

// Shuffles meet only in the same mode, and one by a constant distance has a mode of its own.
int shuffleModeOf(const CallInst& call) {
  if (calleeNameOf(&call) != kShuffleBy) return 0;
  const auto* distance = dyn_cast<ConstantInt>(call.getArgOperand(2));
  return !distance ? 0 : distance->isNegative() ? -1 : 1;
}

void shuffleByIndex(CallInst& shuffle) {
  IRBuilder<> builder(&shuffle);
  Value* source =
      builder.CreateAdd(callWarpOperation(builder, kLaneId, {}), shuffle.getArgOperand(2));
  replaceAndErase(&shuffle, callWarpOperation(builder, kShuffle,
                                              {shuffle.getArgOperand(0), shuffle.getArgOperand(1),
                                               builder.CreateAnd(source, kWarpSize - 1)}));
}

// They are the same instruction only if they have the same mode.
void giveOneMode(ArrayRef<Meeting> meetings) {
  if (all_of(meetings, [](const Meeting& meeting) {
        return shuffleModeOf(*meeting.first) == shuffleModeOf(*meeting.second);
      }))
    return;
  for (CallInst* call : allOf<CallInst>(*meetings.front().first->getFunction()))
    if (shuffleModeOf(*call) != 0) shuffleByIndex(*call);
}

void converge(Function& kernel, const Job& job) {
  const WarpShape shape = warpShapeOf(kernel, job);
  const std::vector<Meeting> meetings = meetingsOf(kernel, shape);
  const bool waitsForOwnWarp =
      any_of(allOf(kernel), isWarpOperation) && mayWaitForOwnWarp(kernel, shape);
  NamedLanes warp(/*narrowsSyncWarp=*/meetings.empty() && !waitsForOwnWarp);
  bool needsSoftware = waitsForOwnWarp && any_of(allOf(kernel), isMaskless);
  if (!needsSoftware && !meetings.empty()) {
    const Blocks walked = blocksToLinearise(kernel, warp);
    needsSoftware = any_of(meetings, [&](const Meeting& meeting) {
      return walked.contains(meeting.first->getParent()) ||
             walked.contains(meeting.second->getParent());
    });
  }
  if (needsSoftware) scheduleLanes(kernel, kMostCopies);
  eraseYields(kernel);
  if (needsSoftware) return;
  giveOneMode(meetings);
  const code::LaunchFacts& facts = job.target.facts;
  if (facts && job.kernel.usesWarps && facts.block[0] % kWarpSize == 0)
    withUniformWarpIndices(kernel, [&] { linearise(kernel, warp); });
  else
    linearise(kernel, warp);
}

void convergeWarps(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module)) converge(*kernel, job);
}

const RegisterPass kPass("chip-converge-warps", convergeWarps);

}  // namespace
}  // namespace chip::passes
