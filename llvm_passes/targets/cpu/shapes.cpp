#include "targets/cpu/shapes.h"

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/KnownBits.h>

#include "common/built_ins.h"
#include "common/calls.h"

namespace chip::passes {
namespace {

constexpr Shape kVarying{};
constexpr unsigned kAllBits = 64;
// Larger strides are of no use, and could overflow here.
constexpr int64_t kLargestStride = int64_t{1} << 48;

bool changesMemoryAtomically(const Instruction& instruction) {
  return isAtomicCall(&instruction) &&
         !is_contained({"AtomicLoad", "AtomicStore"}, spirvNameOf(&instruction));
}

std::optional<uint64_t> wrappingStride(const Instruction& instruction, ArrayRef<int64_t> strides) {
  const uint64_t left = strides.front(), right = strides.back();
  const auto constant = [&](unsigned i) {
    return dyn_cast<ConstantInt>(instruction.getOperand(i));
  };
  switch (instruction.getOpcode()) {
    case Instruction::Add:
    case Instruction::GetElementPtr:
      return left + right;
    case Instruction::Sub:
      return left - right;
    case Instruction::Mul:
      if (constant(0)) return right * constant(0)->getZExtValue();
      if (constant(1)) return left * constant(1)->getZExtValue();
      return std::nullopt;
    case Instruction::Shl:
      if (constant(1)) return left << constant(1)->getLimitedValue(kAllBits - 1);
      return std::nullopt;
    case Instruction::BitCast:
      if (!instruction.getType()->isPointerTy()) return std::nullopt;
      return left;
    case Instruction::IntToPtr:
      if (!instruction.getOperand(0)->getType()->isIntegerTy(kAllBits)) return std::nullopt;
      return left;
    case Instruction::Trunc:
    case Instruction::PtrToInt:
    case Instruction::AddrSpaceCast:
      return left;
    default:
      return std::nullopt;
  }
}

}  // namespace

Shape meet(const Shape& a, const Shape& b) {
  if (!a.isLinear || !b.isLinear || a.stride != b.stride) return kVarying;
  return {true, a.stride, std::min(a.zeroBits, b.zeroBits)};
}

std::optional<int64_t> strideOfArithmetic(const Instruction& instruction,
                                          ArrayRef<int64_t> strides) {
  const std::optional<uint64_t> wrapping = wrappingStride(instruction, strides);
  if (!wrapping || instruction.getType()->isIntegerTy(1)) return std::nullopt;
  const int64_t stride =
      SignExtend64(*wrapping, instruction.getDataLayout().getTypeSizeInBits(instruction.getType()));
  if (stride < -kLargestStride || stride > kLargestStride) return std::nullopt;
  return stride;
}

// An optimistic fixed point: a loop's phis start with the shapes that they enter with.
Shapes::Shapes(Function& function, const LoopInfo& loops, const Gang& gang,
               ArrayRef<Shape> parameters)
    : layout_(function.getDataLayout()), loops_(loops), lanes_(gang.lanes) {
  for (const auto& [parameter, shape] : zip(function.args(), parameters))
    shapes_[&parameter] = shape;
  const ReversePostOrderTraversal order(&function);
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock* block : order) {
      for (Instruction& instruction : *block) {
        const Shape shape = infer(instruction);
        const auto [known, isNew] = shapes_.try_emplace(&instruction, shape);
        const Shape old = std::exchange(known->second, meet(known->second, shape));
        changed |= isNew || old != known->second;
      }
    }
  }
}

Shape Shapes::of(const Value* value) const {
  if (const auto known = shapes_.find(value); known != shapes_.end()) return known->second;
  const auto* number = dyn_cast<ConstantInt>(value);
  return {true, 0, number ? number->getValue().countr_zero() : 0};
}

BranchInst* Shapes::divergentBranchTo(BasicBlock* block) const {
  if (loops_.isLoopHeader(block)) return nullptr;
  for (BasicBlock* from : predecessors(block)) {
    auto* branch = cast<BranchInst>(from->getTerminator());
    if (branch->isUnconditional() || of(branch->getCondition()).isUniform()) continue;
    if (branch->getSuccessor(1) == block || loops_.getLoopFor(from) != loops_.getLoopFor(block))
      return branch;
  }
  return nullptr;
}

std::optional<unsigned> Shapes::differingBits(const Shape& shape) const {
  if (!shape.isLinear || shape.stride < 0) return std::nullopt;
  const unsigned bits = bit_width(static_cast<uint64_t>(shape.stride) * (lanes_ - 1));
  return bits <= shape.zeroBits ? std::optional(bits) : std::nullopt;
}

Shape Shapes::inferPhi(PHINode& phi) const {
  if (const BranchInst* branch = divergentBranchTo(phi.getParent())) {
    const bool leavesLoop = branch->getSuccessor(0) == phi.getParent();
    const Value* skipped = phi.getIncomingValueForBlock(branch->getParent());
    const bool blends = !isa<UndefValue>(skipped) && !phi.hasConstantValue();
    // Otherwise the phi does not blend lanes: any branch within the taken side has reconverged at
    // its own join.
    if (leavesLoop || blends) return kVarying;
  }
  std::optional<Shape> shape;
  for (const Value* incoming : phi.incoming_values()) {
    const bool isNotYetVisited = isa<Instruction>(incoming) && !shapes_.contains(incoming);
    if (isNotYetVisited || isa<UndefValue>(incoming)) continue;
    shape = shape ? meet(*shape, of(incoming)) : of(incoming);
  }
  return shape.value_or(Shape{true, 0, 0});
}

// `and`, `or` or `xor` with a uniform value that keeps, or clears, all the bits in which the lanes
// differ.
Shape Shapes::inferBitwise(Instruction& instruction) const {
  const unsigned side = of(instruction.getOperand(0)).isUniform() ? 1 : 0;
  const Shape shape = of(instruction.getOperand(side));
  const Value* other = instruction.getOperand(1 - side);
  const std::optional<unsigned> bits = differingBits(shape);
  if (!bits || !of(other).isUniform()) return kVarying;
  const KnownBits known = computeKnownBits(other, layout_);
  const unsigned otherZeroBits = std::max(known.countMinTrailingZeros(), of(other).zeroBits);
  if (instruction.getOpcode() != Instruction::And) {
    if (otherZeroBits < *bits) return kVarying;
    return {true, shape.stride, std::min(shape.zeroBits, otherZeroBits)};
  }
  if (otherZeroBits >= *bits) return {true, 0, std::max(shape.zeroBits, otherZeroBits)};
  return known.countMinTrailingOnes() >= *bits ? shape : kVarying;
}

// An ordering is the same in all lanes if the bound cannot fall between two of them.
Shape Shapes::inferComparison(ICmpInst& comparison) const {
  const unsigned side = of(comparison.getOperand(0)).isUniform() ? 1 : 0;
  const Value* bound = comparison.getOperand(1 - side);
  const std::optional<unsigned> bits = differingBits(of(comparison.getOperand(side)));
  if (comparison.isEquality() || !bits || !of(bound).isUniform() ||
      *bits >= bound->getType()->getScalarSizeInBits())
    return kVarying;
  const auto order = side == 0 ? comparison.getPredicate() : comparison.getSwappedPredicate();
  const KnownBits known = computeKnownBits(bound, layout_);
  const unsigned evenBits = ICmpInst::isLT(order) || ICmpInst::isGE(order)
                                ? std::max(known.countMinTrailingZeros(), of(bound).zeroBits)
                                : known.countMinTrailingOnes();
  return evenBits >= *bits ? Shape{true, 0, 0} : kVarying;
}

// Whether every active lane is the first lane's sign extension, plus its strides. The first lane
// may be inactive, and so outside the range that is known of the value.
bool Shapes::extendsWithoutWrapping(CastInst& extension, int64_t stride) const {
  Value* narrow = extension.getOperand(0);
  if (!narrow->getType()->isIntegerTy(32) || std::abs(stride) > INT32_MAX / lanes_) return false;
  if (isa<ZExtInst>(extension) && !extension.hasNonNeg()) return false;
  if (isa<ZExtInst>(extension) && stride > 0) return true;
  auto& evolution = analyses_.get<ScalarEvolutionAnalysis>(*extension.getFunction());
  const ConstantRange range = evolution.getSignedRange(evolution.getSCEV(narrow));
  const APInt nearestEnd = stride > 0 ? range.getSignedMin() : range.getSignedMax();
  return isInt<32>(nearestEnd.getSExtValue() - stride * (lanes_ - 1));
}

Shape Shapes::inferArithmetic(Instruction& instruction) const {
  const Shape left = of(instruction.getOperand(0));
  const Shape right = of(instruction.getOperand(instruction.getNumOperands() - 1));
  if (!left.isLinear || !right.isLinear) return kVarying;
  const auto* amount =
      instruction.isShift() ? dyn_cast<ConstantInt>(instruction.getOperand(1)) : nullptr;
  const unsigned shift = amount ? amount->getLimitedValue(kAllBits - 1) : 0;
  const unsigned opcode = instruction.getOpcode();

  if (const auto stride = strideOfArithmetic(instruction, {left.stride, right.stride})) {
    const unsigned zeroBits = opcode == Instruction::Mul ? left.zeroBits + right.zeroBits
                              : opcode == Instruction::Shl
                                  ? left.zeroBits + shift
                                  : std::min(left.zeroBits, right.zeroBits);
    return {true, *stride, std::min(zeroBits, kAllBits)};
  }
  if (instruction.isBitwiseLogicOp()) return inferBitwise(instruction);
  const std::optional<unsigned> bits = differingBits(left);
  if (!bits || *bits >= instruction.getOperand(0)->getType()->getScalarSizeInBits()) {
    const bool staysLinear = isa<ZExtInst, SExtInst>(instruction) &&
                             extendsWithoutWrapping(cast<CastInst>(instruction), left.stride);
    return staysLinear ? left : kVarying;
  }
  if (isa<ZExtInst, SExtInst>(instruction)) return left;
  if (!amount || opcode == Instruction::Shl) return kVarying;
  const unsigned zeroBits = left.zeroBits - std::min(left.zeroBits, shift);
  if (shift >= *bits) return {true, 0, zeroBits};
  const bool isExact = countr_zero(static_cast<uint64_t>(left.stride)) >= static_cast<int>(shift);
  return isExact ? Shape{true, left.stride >> shift, zeroBits} : kVarying;
}

Shape Shapes::infer(Instruction& instruction) const {
  if (auto* phi = dyn_cast<PHINode>(&instruction)) return inferPhi(*phi);
  const StringRef callee = calleeNameOf(&instruction);
  if (callee == kLaneId) return {true, 1, kAllBits};
  if (callee == kBallot || (callee == kShuffle && of(instruction.getOperand(2)).isUniform()))
    return {true, 0, 0};
  if (isWarpOperation(&instruction) || changesMemoryAtomically(instruction) ||
      definedCalleeOf(&instruction))
    return kVarying;
  if (isa<SelectInst>(instruction) && of(instruction.getOperand(0)).isUniform())
    return meet(of(instruction.getOperand(1)), of(instruction.getOperand(2)));

  const bool isArithmetic = isa<BinaryOperator, CastInst, GetElementPtrInst>(instruction);
  auto* comparison = dyn_cast<ICmpInst>(&instruction);
  const Shape shape = isArithmetic ? inferArithmetic(instruction)
                      : comparison ? inferComparison(*comparison)
                                   : kVarying;
  if (!all_of(instruction.operands(), [&](Value* operand) { return of(operand).isUniform(); }))
    return shape;
  if (!instruction.getType()->isIntegerTy()) return {true, 0, 0};
  return {
      true, 0,
      std::max(shape.zeroBits, computeKnownBits(&instruction, layout_).countMinTrailingZeros())};
}

}  // namespace chip::passes
