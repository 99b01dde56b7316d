#include "analysis/lane_values.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>

#include "analysis/thread_indices.h"
#include "common/calls.h"

namespace chip::passes {
namespace {

constexpr unsigned kMostZeroBits = 32;

template <class Number>
LaneNumbers perLane(Number numberOf) {
  LaneNumbers numbers;
  for (unsigned lane = 0; lane < kWarpSize; ++lane)
    numbers[lane] = static_cast<int64_t>(numberOf(lane));
  return numbers;
}

// Splits each class of lanes by their keys.
template <class Keys>
LaneClasses refined(const LaneClasses& classes, const Keys& keys) {
  if (all_equal(keys)) return classes;
  LaneClasses result;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    unsigned first = classes[lane];
    while (classes[first] != classes[lane] || keys[first] != keys[lane]) ++first;
    result[lane] = first;
  }
  return result;
}

LaneClasses agreeing(const LaneValue& value) { return refined(value.classes, value.offsets); }

LaneValue known(const LaneNumbers& numbers) { return {{}, numbers, LaneValue::kBaseIsZero}; }

unsigned alignmentOf(const LaneValue& value) {
  unsigned bits = std::min(value.zeroBits, kMostZeroBits);
  for (const uint64_t offset : value.offsets) bits = std::min<unsigned>(bits, countr_zero(offset));
  return bits;
}

// As unsigned numbers, which may wrap.
uint64_t bitsIn(const LaneValue& value, unsigned lane) { return value.offsets[lane]; }

LaneValue sum(const LaneValue& a, const LaneValue& b, int64_t sign) {
  return {refined(a.classes, b.classes),
          perLane([&](unsigned i) { return bitsIn(a, i) + sign * bitsIn(b, i); }),
          std::min(a.zeroBits, b.zeroBits)};
}

LaneValue times(const LaneValue& a, uint64_t factor) {
  return {a.classes, perLane([&](unsigned i) { return bitsIn(a, i) * factor; }),
          std::min(a.zeroBits + countr_zero(factor), kMostZeroBits)};
}

// Splits apart the lanes that differ above the base's trailing zero bits.
LaneClasses byHighBits(const LaneValue& a, int64_t bias = 0) {
  return refined(a.classes, perLane([&](unsigned i) {
                   return static_cast<int64_t>(bitsIn(a, i) + bias) >> a.zeroBits;
                 }));
}

LaneValue masked(const LaneValue& a, uint64_t mask) {
  const uint64_t low = maskTrailingOnes<uint64_t>(a.zeroBits);
  const LaneNumbers offsets = perLane([&](unsigned i) { return bitsIn(a, i) & mask & low; });
  return (mask & ~low) == 0 ? known(offsets) : LaneValue{byHighBits(a), offsets, a.zeroBits};
}

std::optional<LaneValue> shiftedRight(const LaneValue& a, uint64_t bits) {
  if (bits > a.zeroBits) return std::nullopt;
  return LaneValue{a.classes, perLane([&](unsigned i) { return a.offsets[i] >> bits; }),
                   static_cast<unsigned>(a.zeroBits - bits)};
}

std::optional<LaneValue> withConstant(unsigned opcode, const LaneValue& a, uint64_t number) {
  switch (opcode) {
    case Instruction::Mul:
      return times(a, number);
    case Instruction::Shl:
      return times(a, uint64_t{1} << number % 64);
    case Instruction::And:
      return masked(a, number);
    case Instruction::LShr:
    case Instruction::AShr:
      return shiftedRight(a, number);
    case Instruction::UDiv:
    case Instruction::SDiv:
      return isPowerOf2_64(number) ? shiftedRight(a, Log2_64(number)) : std::nullopt;
    case Instruction::URem:
    case Instruction::SRem:
      return isPowerOf2_64(number) ? std::optional(masked(a, number - 1)) : std::nullopt;
    default:
      return std::nullopt;
  }
}

std::optional<LaneValue> folded(Instruction& instruction, ArrayRef<LaneValue> operands) {
  LaneNumbers numbers;
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    SmallVector<Constant*> constants;
    for (const auto& [use, value] : zip(instruction.operands(), operands)) {
      const APInt number(64, value.offsets[lane]);
      constants.push_back(
          ConstantInt::get(use->getType(), number.trunc(use->getType()->getIntegerBitWidth())));
    }
    const auto* result = dyn_cast_or_null<ConstantInt>(
        ConstantFoldInstOperands(&instruction, constants, instruction.getDataLayout()));
    if (!result) return std::nullopt;
    numbers[lane] = result->getSExtValue();
  }
  return known(numbers);
}

// Integer arithmetic, as far as it keeps track of more than which lanes agree.
std::optional<LaneValue> computed(Instruction& instruction, ArrayRef<LaneValue> operands) {
  if (!isa<BinaryOperator, CastInst, ICmpInst, SelectInst>(instruction) ||
      !instruction.getType()->isIntegerTy() || !instruction.getOperand(0)->getType()->isIntegerTy())
    return std::nullopt;
  if (all_of(operands, std::mem_fn(&LaneValue::isKnown))) return folded(instruction, operands);
  const LaneValue &a = operands.front(), &b = operands.back();
  if (isa<ZExtInst, SExtInst>(instruction) || withoutResizing(&instruction) != &instruction) {
    const unsigned bits = instruction.getType()->getIntegerBitWidth();
    return LaneValue{a.classes, a.offsets, std::min(a.zeroBits, bits)};
  }
  if (const auto* test = dyn_cast<ICmpInst>(&instruction); test && test->isRelational()) {
    const bool includesEqual =
        ICmpInst::isGT(test->getPredicate()) || ICmpInst::isLE(test->getPredicate());
    return LaneValue{byHighBits(sum(a, b, -1), includesEqual ? -1 : 0)};
  }
  const unsigned opcode = instruction.getOpcode();
  if (opcode == Instruction::Sub) return sum(a, b, -1);
  if (opcode == Instruction::Add ||
      (opcode == Instruction::Or &&
       haveNoCommonBitsSet(instruction.getOperand(0), instruction.getOperand(1),
                           SimplifyQuery(instruction.getDataLayout()))))
    return sum(a, b, 1);
  if (!isa<BinaryOperator>(instruction)) return std::nullopt;
  if (b.isKnown() && all_equal(b.offsets)) return withConstant(opcode, a, b.offsets[0]);
  if (opcode != Instruction::Mul) return std::nullopt;
  return LaneValue{refined(agreeing(a), agreeing(b)),
                   {},
                   std::min(alignmentOf(a) + alignmentOf(b), kMostZeroBits)};
}

// The lattice's meet, for a value that is `a` in all the lanes of a class, or else `b` in all.
LaneValue either(const LaneValue& a, const LaneValue& b) {
  const LaneValue gap = sum(a, b, -1);
  if (!all_equal(gap.offsets))
    return {refined(agreeing(a), agreeing(b)), {}, std::min(alignmentOf(a), alignmentOf(b))};
  const unsigned zeroBits = std::min<unsigned>(gap.zeroBits, countr_zero(bitsIn(gap, 0)));
  return {gap.classes, a.offsets, zeroBits};
}

LaneValue parted(LaneValue value, const LaneClasses& classes) {
  if (!value.isKnown()) value.classes = refined(value.classes, classes);
  return value;
}

}  // namespace

WarpShape warpShapeOf(const Function& kernel, const Job& job) {
  const code::BlockClass& blocks = job.target.blocks;
  const bool isOneRow = blocks.isOneRow || axesReadBy(kernel) == kIndexX;
  if (job.target.kind == code::TargetKind::Cpu)
    return {blocks.inWarps ? kWarpSize : blocks.widthFactor, blocks.widthFactor, isOneRow};
  // One build serves every width. Code that numbers warps across the grid needs whole ones.
  return {kWarpSize, isOneRow ? kWarpSize : 1, isOneRow};
}

LaneValues::LaneValues(Function& kernel, const WarpShape& shape)
    : shape_(shape), branches_(divergentBranchesOver(kernel, [](const Value*) { return true; })) {
  const DominatorTree dominators(kernel);
  for (const DivergentBranch& branch : branches_) {
    for (BasicBlock* merge : mergesOf(branch, dominators)) mergedAt_[merge].push_back(branch.block);
    if (!branch.influenced.contains(branch.block)) continue;
    for (BasicBlock* block : branch.influenced) repeatedBy_[block].push_back(&branch);
  }
  // An optimistic fixed point: a loop's phis start with the values that they enter with.
  const ReversePostOrderTraversal order(&kernel);
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock* block : order) {
      for (Instruction& instruction : *block) {
        if (instruction.getType()->isVoidTy()) continue;
        const LaneValue value = infer(instruction);
        const auto [entry, isNew] = values_.try_emplace(&instruction, value);
        const LaneValue old = std::exchange(entry->second, either(entry->second, value));
        changed |= isNew || old != entry->second;
      }
    }
  }
}

LaneValue LaneValues::of(const Use& use) const {
  if (const auto* number = dyn_cast<ConstantInt>(use.get()))
    return known(perLane([&](unsigned) { return number->getSExtValue(); }));
  LaneValue value = values_.lookup(use.get());
  const auto* definition = dyn_cast<Instruction>(use.get());
  const auto repeaters = definition ? repeatedBy_.find(definition->getParent()) : repeatedBy_.end();
  if (repeaters == repeatedBy_.end()) return value;
  BasicBlock* place = cast<Instruction>(use.getUser())->getParent();
  for (const DivergentBranch* branch : repeaters->second)
    if (!branch->influenced.contains(place)) value = parted(value, sidesOf(branch->block));
  return value;
}

LaneClasses LaneValues::sidesOf(const BasicBlock* block) const {
  const Instruction* end = block->getTerminator();
  if (end->getNumSuccessors() < 2) return {};
  const Use& condition = end->getOperandUse(0);
  const auto* definition = dyn_cast<Instruction>(condition.get());
  const bool isLocal = definition && definition->getParent() == block;
  LaneClasses sides = agreeing(isLocal ? values_.lookup(definition) : of(condition));
  std::fill(sides.begin() + shape_.lanes, sides.end(), 0);
  return sides;
}

std::optional<LaneValue> LaneValues::inferIndex(const Instruction& instruction) const {
  if (calleeNameOf(&instruction) == kLaneId) return known(perLane(std::identity()));
  if (axisOf(&instruction, "WorkgroupSize") == 0u)
    return LaneValue{{}, {}, Log2_32(shape_.widthFactor)};
  const std::optional<unsigned> axis = axisOf(&instruction, "LocalInvocationId");
  if (!axis) return std::nullopt;
  const unsigned run = shape_.isOneRow ? kWarpSize : shape_.widthFactor;
  const LaneClasses runs = refined({}, perLane([&](unsigned lane) { return lane / run; }));
  if (*axis != 0) return LaneValue{runs};
  return LaneValue{runs, perLane([&](unsigned lane) { return lane % run; }), Log2_32(run)};
}

LaneValue LaneValues::inferPhi(PHINode& phi) const {
  std::optional<LaneValue> value;
  for (const Use& incoming : phi.incoming_values()) {
    const bool isAhead = isa<Instruction>(incoming) && !values_.contains(incoming);
    if (!isAhead) value = value ? either(*value, of(incoming)) : of(incoming);
  }
  LaneValue result = value.value_or(LaneValue{});
  for (const BasicBlock* branch : mergedAt_.lookup(phi.getParent()))
    result = parted(result, sidesOf(branch));
  return result;
}

LaneValue LaneValues::infer(Instruction& instruction) const {
  if (auto* phi = dyn_cast<PHINode>(&instruction)) return inferPhi(*phi);
  if (const auto index = isa<CallInst>(instruction) ? inferIndex(instruction) : std::nullopt)
    return *index;
  const StringRef callee = calleeNameOf(&instruction);
  if (callee == kBallot || callee == kShuffle)
    return {agreeing(of(instruction.getOperandUse(callee == kBallot ? 0 : 2)))};

  if (differsBetweenThreads(&instruction) || definedCalleeOf(&instruction))
    return {refined({}, perLane(std::identity()))};

  SmallVector<LaneValue, 3> operands;
  for (const Use& operand : instruction.operands()) operands.push_back(of(operand));
  if (const auto value = computed(instruction, operands)) return *value;
  LaneClasses classes{};
  for (const LaneValue& operand : operands) classes = refined(classes, agreeing(operand));
  return {classes};
}

}  // namespace chip::passes
