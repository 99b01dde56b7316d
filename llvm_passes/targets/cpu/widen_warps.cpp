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

// Drivers compile this pattern to one permute instruction, even with variable sources.
Value* permute(IRBuilderBase& builder, Value* vector, Value* sources) {
  Value* result = vector;
  for (uint64_t lane = 0; lane < Gang::kWidestVector; ++lane) {
    result = builder.CreateInsertElement(
        result, builder.CreateExtractElement(vector, builder.CreateExtractElement(sources, lane)),
        lane);
  }
  return result;
}

Value* pick(IRBuilderBase& builder, const Vectors& values, Value* sources) {
  if (auto* known = dyn_cast<ConstantDataVector>(sources)) {
    SmallVector<int> picks;
    ShuffleVectorInst::getShuffleMask(known, picks);
    return builder.CreateShuffleVector(values[0], values[1], picks);
  }
  Value* inVector = builder.CreateAnd(sources, Gang::kWidestVector - 1);
  return builder.CreateSelect(builder.CreateICmpEQ(inVector, sources),
                              permute(builder, values[0], inVector),
                              permute(builder, values[1], inVector));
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
    return pick(builder, values, builder.CreateAnd(sources, kWarpSize - 1));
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
