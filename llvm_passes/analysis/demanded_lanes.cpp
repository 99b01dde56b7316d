#include "analysis/demanded_lanes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/KnownBits.h>

#include "analysis/thread_indices.h"
#include "common/amd_imports.h"

namespace chip::passes {
namespace {

using Lanes = uint64_t;
constexpr Lanes kAllLanes = ~Lanes{0};
constexpr unsigned kLaneBits = 6;

Lanes only(unsigned lane) { return Lanes{1} << lane; }

// The bits of integers that follow from the number of a lane.
class BitsInLane {
 public:
  KnownBits of(const Value* value, unsigned lane) {
    if (const auto* number = dyn_cast<ConstantInt>(value))
      return KnownBits::makeConstant(number->getValue());
    if (!dependsOnLane_.contains(value)) return KnownBits(value->getType()->getIntegerBitWidth());
    return bits_.at({value, lane});
  }

  // Operands must have been added before.
  void add(const Instruction& instruction) {
    if (!instruction.getType()->isIntegerTy()) return;
    if (!isa<CallInst>(instruction) && none_of(instruction.operand_values(), [&](const Value* v) {
          return dependsOnLane_.contains(v);
        }))
      return;
    for (unsigned lane = 0; lane < kWaveSize; ++lane) {
      const std::optional<KnownBits> bits = infer(instruction, lane);
      if (!bits) return;
      bits_[{&instruction, lane}] = *bits;
    }
    dependsOnLane_.insert(&instruction);
  }

  // The lanes in which the condition may have that outcome.
  Lanes where(const Value* condition, bool outcome) {
    if (!dependsOnLane_.contains(condition)) return kAllLanes;
    Lanes lanes = 0;
    for (unsigned lane = 0; lane < kWaveSize; ++lane) {
      const KnownBits bit = of(condition, lane);
      if (!bit.isConstant() || bit.isZero() != outcome) lanes |= only(lane);
    }
    return lanes;
  }

 private:
  static std::optional<KnownBits> ofIndex(const Instruction& call, unsigned lane) {
    const unsigned width = call.getType()->getIntegerBitWidth();
    if (calleeNameOf(&call) == kLaneId)
      return KnownBits::makeConstant(APInt(width, lane % kWarpSize));
    const bool isThread = axisOf(&call, "LocalInvocationId") == 0u;
    if (!isThread && axisOf(&call, "WorkgroupSize") != 0u) return std::nullopt;
    KnownBits bits(width);
    bits.insertBits(KnownBits::makeConstant(APInt(kLaneBits, isThread ? lane : 0)), 0);
    bits.Zero.setBitsFrom(Log2_32(kMaxBlockThreads) + 1);
    return bits;
  }

  std::optional<KnownBits> infer(const Instruction& instruction, unsigned lane) {
    if (isa<CallInst>(instruction)) return ofIndex(instruction, lane);
    const auto operand = [&](unsigned i) { return of(instruction.getOperand(i), lane); };
    const unsigned width = instruction.getType()->getIntegerBitWidth();
    switch (instruction.getOpcode()) {
      case Instruction::Trunc:
      case Instruction::ZExt:
        return operand(0).zextOrTrunc(width);
      case Instruction::SExt:
        return operand(0).sext(width);
      case Instruction::Add:
      case Instruction::Sub:
        return KnownBits::computeForAddSub(instruction.getOpcode() == Instruction::Add, false,
                                           false, operand(0), operand(1));
      case Instruction::Mul:
        return KnownBits::mul(operand(0), operand(1));
      case Instruction::And:
        return operand(0) & operand(1);
      case Instruction::Or:
        return operand(0) | operand(1);
      case Instruction::Xor:
        return operand(0) ^ operand(1);
      case Instruction::Shl:
        return KnownBits::shl(operand(0), operand(1));
      case Instruction::LShr:
        return KnownBits::lshr(operand(0), operand(1));
      case Instruction::SRem:
        return KnownBits::srem(operand(0), operand(1));
      case Instruction::Select:
        return operand(0).isConstant() ? operand(operand(0).isZero() ? 2 : 1)
                                       : operand(1).intersectWith(operand(2));
      case Instruction::ICmp: {
        const std::optional<bool> outcome = compare(cast<ICmpInst>(instruction), lane);
        return outcome ? KnownBits::makeConstant(APInt(1, *outcome)) : KnownBits(1);
      }
      default:
        return std::nullopt;
    }
  }

  std::optional<bool> compare(const ICmpInst& test, unsigned lane) {
    const KnownBits a = of(test.getOperand(0), lane), b = of(test.getOperand(1), lane);
    if (test.isEquality())
      return test.getPredicate() == ICmpInst::ICMP_EQ ? KnownBits::eq(a, b) : KnownBits::ne(a, b);
    const auto left = ConstantRange::fromKnownBits(a, test.isSigned());
    const auto right = ConstantRange::fromKnownBits(b, test.isSigned());
    if (left.icmp(test.getPredicate(), right)) return true;
    return left.icmp(test.getInversePredicate(), right) ? std::optional(false) : std::nullopt;
  }

  DenseSet<const Value*> dependsOnLane_;
  DenseMap<std::pair<const Value*, unsigned>, KnownBits> bits_;
};

bool isRead(const Value* value) { return calleeNameOf(value) == kReadPublished; }

// Its operands matter only in the lanes that need its result.
bool onlyComputes(const Instruction& instruction) {
  return isa<PHINode>(instruction) || isRead(&instruction) ||
         calleeNameOf(&instruction) == kPublish || isHarmless(instruction);
}

// A backward data-flow analysis. The demand for a ticket is the lanes that are read from.
class DemandedLanes {
 public:
  explicit DemandedLanes(Function& kernel) {
    const ReversePostOrderTraversal order(&kernel);
    for (BasicBlock* block : order)
      for (const Instruction& instruction : *block) bits_.add(instruction);
    findRunningLanes(kernel.getEntryBlock());
    for (BasicBlock* block : order) {
      for (Instruction& instruction : *block) {
        if (onlyComputes(instruction)) continue;
        for (Value* operand : instruction.operands()) demand(operand, running_.lookup(block));
      }
    }
    while (!changed_.empty()) passOn(*changed_.pop_back_val());
  }

  bool staysWithinHalves(const CallInst& read) {
    constexpr Lanes kLowHalf = kAllLanes >> kWarpSize;
    const Lanes readers = demanded_.lookup(&read);
    return (sourcesOf(read, readers & kLowHalf) & ~kLowHalf) == 0 &&
           (sourcesOf(read, readers & ~kLowHalf) & kLowHalf) == 0;
  }

 private:
  void findRunningLanes(BasicBlock& entry) {
    running_[&entry] = kAllLanes;
    for (SmallVector<BasicBlock*> changed{&entry}; !changed.empty();) {
      BasicBlock* block = changed.pop_back_val();
      const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
      for (const auto [side, next] : enumerate(successors(block))) {
        Lanes lanes = running_.lookup(block);
        if (branch && branch->isConditional())
          lanes &= bits_.where(branch->getCondition(), side == 0);
        if (grow(running_[next], lanes)) changed.push_back(next);
      }
    }
  }

  static bool grow(Lanes& lanes, Lanes more) {
    const Lanes before = std::exchange(lanes, lanes | more);
    return lanes != before;
  }

  void demand(Value* value, Lanes lanes) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction && onlyComputes(*instruction) && grow(demanded_[instruction], lanes))
      changed_.insert(instruction);
  }

  void passOn(Instruction& instruction) {
    const Lanes lanes = demanded_.lookup(&instruction);
    for (const Use& operand : instruction.operands()) {
      const unsigned place = operand.getOperandNo();
      if (isRead(&instruction) && place == 0)
        demand(operand, sourcesOf(cast<CallInst>(instruction), lanes));
      else if (isa<SelectInst>(instruction) && place != 0)
        demand(operand, lanes & bits_.where(instruction.getOperand(0), place == 1));
      else
        demand(operand, lanes);
    }
  }

  Lanes sourcesOf(const CallInst& read, Lanes readers) {
    Lanes sources = 0;
    for (unsigned lane = 0; lane < kWaveSize; ++lane) {
      if ((readers & only(lane)) == 0) continue;
      const KnownBits source = bits_.of(read.getArgOperand(1), lane).trunc(kLaneBits);
      sources |= source.isConstant() ? only(source.getConstant().getZExtValue()) : kAllLanes;
    }
    return sources;
  }

  BitsInLane bits_;
  DenseMap<const BasicBlock*, Lanes> running_;
  DenseMap<const Value*, Lanes> demanded_;
  SetVector<Instruction*> changed_;
};

}  // namespace

std::vector<CallInst*> readsWithinHalves(Function& kernel) {
  std::vector<CallInst*> reads = allOf<CallInst>(kernel);
  std::erase_if(reads, [](const CallInst* call) {
    return !isRead(call) || calleeNameOf(call->getArgOperand(0)) != kPublish ||
           !call->getArgOperand(0)->hasOneUse() ||
           cast<CallInst>(call->getArgOperand(0))->getParent() != call->getParent();
  });
  if (reads.empty()) return {};
  DemandedLanes demanded(kernel);
  std::erase_if(reads, [&](const CallInst* read) { return !demanded.staysWithinHalves(*read); });
  return reads;
}

}  // namespace chip::passes
