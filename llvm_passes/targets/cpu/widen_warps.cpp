// Shuffles and votes, in a gang that is a warp.
#include "common/built_ins.h"
#include "targets/cpu/lanes.h"

namespace chip::passes {
namespace {

// A shuffle reads zero from an inactive lane, as on AMD's hardware.
Vectors shuffledValues(const Lanes& lanes, CallInst& shuffle, const Vectors& mask) {
  return lanes.select(mask, lanes.of(shuffle.getArgOperand(1)),
                      lanes.of(lanes.builder.getInt32(0)));
}

Value* pick(const Lanes& lanes, const Vectors& values, Value* sources) {
  IRBuilderBase& builder = lanes.builder;
  if (auto* known = dyn_cast<ConstantDataVector>(sources)) {
    SmallVector<int> picks;
    ShuffleVectorInst::getShuffleMask(known, picks);
    return builder.CreateShuffleVector(values[0], values[1], picks);
  }
  Value* inVector = builder.CreateAnd(sources, Gang::kWidestVector - 1);
  return builder.CreateSelect(builder.CreateICmpEQ(inVector, sources),
                              lanes.permute(values[0], inVector),
                              lanes.permute(values[1], inVector));
}

}  // namespace

Vectors widenShuffle(const Lanes& lanes, CallInst& shuffle, const Vectors& mask) {
  IRBuilderBase& builder = lanes.builder;
  const Vectors values = shuffledValues(lanes, shuffle, mask);
  const Vectors given = lanes.of(shuffle.getArgOperand(2));
  return lanes.each([&](unsigned i) {
    Value* sources = given[i];
    if (calleeNameOf(&shuffle) == kShuffleBy)
      sources =
          builder.CreateAdd(sources, lanes.steps(shuffle.getType(), 1, i * Gang::kWidestVector));
    return pick(lanes, values, builder.CreateAnd(sources, kWarpSize - 1));
  });
}

Value* widenBroadcast(const Lanes& lanes, CallInst& shuffle, const Vectors& mask) {
  return lanes.extract(shuffledValues(lanes, shuffle, mask),
                       lanes.builder.CreateAnd(shuffle.getArgOperand(2), kWarpSize - 1),
                       shuffle.getType());
}

Value* widenBallot(const Lanes& lanes, CallInst& ballot, const Vectors& mask) {
  const Vectors votes = lanes.of(ballot.getArgOperand(1));
  return lanes.bitsOf(lanes.narrowMask(
      mask, lanes.each([&](unsigned i) { return lanes.builder.CreateIsNotNull(votes[i]); })));
}

}  // namespace chip::passes
