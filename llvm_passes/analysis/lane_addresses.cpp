#include "analysis/lane_addresses.h"

#include <llvm/Analysis/LazyValueInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include <numeric>

#include "analysis/thread_indices.h"
#include "common/amd_imports.h"
#include "common/built_ins.h"
#include "common/kernels.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

constexpr unsigned kDeepestSum = 12;
constexpr int64_t kLargestNumber = 1 << 24;  // products of two stay far from overflow

Value* resized(const Value* value) { return const_cast<Value*>(withoutResizing(value)); }

bool isBlockWidth(const Value* value) { return axisOf(value, "WorkgroupSize") == 0u; }

// The thread indices in a sum of products of indices and launch constants. Empty for other values.
std::optional<unsigned> indicesInFixed(const Value* value, unsigned depth = kDeepestSum) {
  value = withoutResizing(value);
  if (const unsigned index = threadIndexOf(value)) return index;
  const auto* parameter = dyn_cast<Argument>(value);
  if (isa<ConstantInt>(value) || spirvNameOf(value).starts_with("BuiltIn") ||
      (parameter && isKernel(*parameter->getParent())))
    return 0;
  const auto* operation = dyn_cast<BinaryOperator>(value);
  if (!operation || depth == 0) return std::nullopt;
  const auto left = indicesInFixed(operation->getOperand(0), depth / 2);
  const auto right = indicesInFixed(operation->getOperand(1), depth / 2);
  if (!left || !right) return std::nullopt;
  const bool keepsApart =
      is_contained({Instruction::Add, Instruction::Mul}, operation->getOpcode()) &&
      !(*left & *right);
  return keepsApart || (*left | *right) == 0 ? std::optional(*left | *right) : std::nullopt;
}

bool isMultipleOfBlockWidth(const Value* value) {
  const auto* product = dyn_cast<MulOperator>(withoutResizing(value));
  return isBlockWidth(value) || (product && any_of(product->operands(), isBlockWidth));
}

// Decomposes an address. Index arithmetic is assumed not to wrap, as the access would be out of
// bounds.
class Decomposer {
 public:
  Decomposer(Instruction& access, Analyses& analyses, unsigned axes)
      : access_(access), analyses_(analyses), axes_(axes) {}

  LaneAddress run(const Value* pointer, int64_t bytes) {
    address_.bytes = bytes;
    addPointer(pointer);
    findStep();
    if (!subscript_ || subscript_->terms != address_.fixedTerms.size()) return address_;
    if (subscript_->elementBytes != address_.step) return address_;
    if (subscript_->elements != 0 && (address_.span == 0 || subscript_->elements < address_.span))
      address_.span = subscript_->elements;
    // A constant as large as a row is the optimiser's way to write another row.
    const int64_t inRow = address_.constant - subscript_->constant;
    const int64_t lowest = address_.period == 0 ? 0 : -address_.step / 2;
    if (subscript_->isRow && inRow >= lowest && inRow + bytes <= address_.step)
      address_.row = subscript_->constant;
    return address_;
  }

 private:
  // The array subscript that holds the fixed terms, and nothing that varies.
  struct Subscript {
    size_t terms;
    int64_t constant;
    int64_t elementBytes;
    int64_t elements;  // zero if not known
    bool isRow;
  };

  void addPointer(const Value* pointer) {
    pointer = pointer->stripPointerCasts();
    if (const auto* element = dyn_cast<GEPOperator>(pointer)) {
      addOffsetsOf(*element);
      return addPointer(element->getPointerOperand());
    }
    if (const auto* phi = dyn_cast<PHINode>(pointer); phi && phi->getNumIncomingValues() == 2) {
      for (const unsigned back : {0, 1}) {
        int64_t stride = 0;
        if (GetPointerBaseWithConstantOffset(phi->getIncomingValue(back), stride,
                                             access_.getDataLayout()) != phi)
          continue;
        addVarying(ConstantRange::getFull(64), stride);
        return addPointer(phi->getIncomingValue(1 - back));
      }
    }
    address_.base = pointer;
  }

  void addOffsetsOf(const GEPOperator& element) {
    const DataLayout& layout = access_.getDataLayout();
    const Type* container = nullptr;
    for (auto index = gep_type_begin(element); index != gep_type_end(element); ++index) {
      if (StructType* fields = index.getStructTypeOrNull()) {
        address_.constant += layout.getStructLayout(fields)->getElementOffset(
            cast<ConstantInt>(index.getOperand())->getZExtValue());
      } else {
        const auto size = static_cast<int64_t>(index.getSequentialElementStride(layout));
        const size_t terms = address_.fixedTerms.size(), varyingTerms = varyingTerms_;
        const int64_t constant = address_.constant;
        addInteger(index.getOperand(), size, kDeepestSum);
        if (terms == 0 && !address_.fixedTerms.empty() && varyingTerms == varyingTerms_) {
          const auto* array = dyn_cast_or_null<ArrayType>(container);
          subscript_ = {address_.fixedTerms.size(), address_.constant - constant, size,
                        array ? static_cast<int64_t>(array->getNumElements()) : 0,
                        index.getIndexedType()->isAggregateType()};
        }
      }
      container = index.getIndexedType();
    }
  }

  static std::optional<int64_t> smallConstant(const Value* value) {
    const auto* number = dyn_cast<ConstantInt>(value);
    if (!number || number->getValue().abs().uge(kLargestNumber)) return std::nullopt;
    return number->getSExtValue();
  }

  void addInteger(Value* value, int64_t factor, unsigned depth) {
    Value* const whole = value;
    value = resized(value);
    if (value->getType()->getScalarSizeInBits() < 16) return addOpaque(whole, factor);
    if (const auto number = smallConstant(value)) {
      address_.constant += *number * factor;
    } else if (depth == 0 || std::abs(factor) >= kLargestNumber ||
               !addArithmetic(value, factor, depth - 1)) {
      addTerm(whole, factor);
    }
  }

  bool addArithmetic(Value* value, int64_t factor, unsigned depth) {
    Value *left = nullptr, *right = nullptr;
    const APInt* mask = nullptr;
    if (match(value, m_AddLike(m_Value(left), m_Value(right))) ||
        match(value, m_Sub(m_Value(left), m_Value(right)))) {
      addInteger(left, factor, depth);
      addInteger(right, isa<SubOperator>(value) ? -factor : factor, depth);
    } else if (match(value, m_Mul(m_Value(left), m_Value(right))) && smallConstant(right)) {
      addInteger(left, factor * *smallConstant(right), depth);
    } else if (match(value, m_Shl(m_Value(left), m_APInt(mask))) && mask->ult(24)) {
      addInteger(left, factor * (int64_t{1} << mask->getZExtValue()), depth);
    } else if (match(value, m_AShr(m_Shl(m_Value(left), m_SpecificInt(32)), m_SpecificInt(32))) ||
               (match(value, m_And(m_Value(left), m_APInt(mask))) && mask->isMask(32))) {
      addInteger(left, factor, depth);  // a truncation and an extension
    } else {
      return addRecurrence(value, factor, depth);
    }
    return true;
  }

  // As in `for (i = threadIdx.x; i < n; i += blockDim.x)`. A plain counter is better left whole,
  // for its range.
  bool addRecurrence(Value* value, int64_t factor, unsigned depth) {
    const auto* phi = dyn_cast<PHINode>(value);
    BinaryOperator* next = nullptr;
    Value *start = nullptr, *stride = nullptr;
    if (!phi || !matchSimpleRecurrence(phi, next, start, stride) ||
        next->getOpcode() != Instruction::Add || isa<Constant>(start))
      return false;
    if (isMultipleOfBlockWidth(stride))
      addBlockMultiple(factor);
    else
      addVarying(ConstantRange::getFull(64), factor * smallConstant(stride).value_or(1));
    addInteger(start, factor, depth);
    return true;
  }

  void addTerm(Value* whole, int64_t factor) {
    const std::optional<unsigned> indices = indicesInFixed(whole);
    if (indices.value_or(0) == 0 && isMultipleOfBlockWidth(whole)) return addBlockMultiple(factor);
    if (!indices) return addOpaque(whole, factor);
    if ((address_.fixedTerms[resized(whole)] += factor) == 0)
      address_.fixedTerms.erase(resized(whole));
    if (threadIndexOf(whole) == kIndexX) widthRange_ = rangeOf(whole);
  }

  ConstantRange rangeOf(Value* value) {
    Function& function = *access_.getFunction();
    ScalarEvolution& evolution = analyses_.get<ScalarEvolutionAnalysis>(function);
    return analyses_.get<LazyValueAnalysis>(function)
        .getConstantRange(value, &access_, /*UndefAllowed=*/false)
        .intersectWith(evolution.getSignedRange(evolution.getSCEV(value)))
        .sextOrTrunc(64);
  }

  void addOpaque(Value* value, int64_t factor) {
    const unsigned zeros = computeKnownBits(value, access_.getDataLayout()).countMinTrailingZeros();
    addVarying(rangeOf(value).multiply(APInt(64, factor, /*isSigned=*/true)),
               factor * (int64_t{1} << std::min(zeros, 12u)));
  }

  void addVarying(const ConstantRange& range, int64_t period) {
    address_.varying = address_.varying.add(range);
    address_.period = std::gcd(address_.period, period);
    address_.varyingTerms.emplace_back(range, period);
    ++varyingTerms_;
  }

  void addBlockMultiple(int64_t factor) {
    address_.blockPeriod = std::gcd(address_.blockPeriod, factor);
    ++varyingTerms_;
  }

  // The terms tell lanes apart if they have the lane, or each axis that the kernel reads with a
  // weight of its own.
  void findStep() {
    unsigned indices = 0;
    int64_t step = 0;
    SmallDenseSet<int64_t> weights;
    bool isLinear = true;  // as in `threadIdx.y * blockDim.x + threadIdx.x`
    for (const auto& [term, factor] : address_.fixedTerms) {
      const unsigned own = *indicesInFixed(term);
      if (own == 0) continue;
      const bool isPlain = threadIndexOf(term) != 0;
      if ((indices & own) || (isPlain && !weights.insert(std::abs(factor)).second)) return;
      isLinear &= (step == 0 || step == factor) &&
                  (own & (kIndexX | kIndexLane) ? isPlain : isMultipleOfBlockWidth(term));
      indices |= own;
      step = std::gcd(step, factor);
    }
    if (indices != kIndexLane && indices != axes_) return;
    address_.step = step;
    const unsigned lanes = warpSizeOf(*access_.getFunction());
    if (isLinear) address_.span = lanes;
    if (isLinear && indices == kIndexX && widthRange_.getUnsignedMax().ult(lanes))
      address_.span = static_cast<int64_t>(widthRange_.getUnsignedMax().getZExtValue()) + 1;
    // Rows of the block are a multiple of its width apart too.
    if (address_.blockPeriod != 0 && (indices != kIndexX || !isLinear)) address_.step = 0;
  }

  Instruction& access_;
  Analyses& analyses_;
  unsigned axes_;
  LaneAddress address_;
  std::optional<Subscript> subscript_;
  size_t varyingTerms_ = 0;
  ConstantRange widthRange_ = ConstantRange::getFull(64);  // of threadIdx.x at the access
};

// Whether a multiple of the period, which may be zero, lies from `low` to `high`.
bool holdsMultiple(int64_t low, int64_t high, int64_t period) {
  if (period == 0) return low <= 0 && high >= 0;
  return low <= high && divideFloorSigned(high, period) * period >= low;
}

// Whether the varying parts can differ by `low` to `high`, as far as the terms that are not
// multiples of the period tell. So table[a][0][b] never meets table[c][1][d].
bool mayDifferModulo(int64_t period, const LaneAddress& a, const LaneAddress& b, int64_t low,
                     int64_t high) {
  const auto remainderOf = [&](const LaneAddress& address) {
    ConstantRange sum(APInt(64, 0));
    for (const auto& [range, own] : address.varyingTerms)
      if (own % period != 0) sum = sum.add(range);
    return sum;
  };
  const ConstantRange rest = remainderOf(a).sub(remainderOf(b));
  const int64_t least = rest.getSignedMin().getSExtValue(),
                most = rest.getSignedMax().getSExtValue();
  return least < -kLargestNumber || most > kLargestNumber ||
         holdsMultiple(low - most, high - least, period);
}

}  // namespace

LaneAddress LaneAddresses::of(Instruction& access, const Value* pointer, int64_t bytes) {
  return Decomposer(access, analyses_, axes_).run(pointer, bytes);
}

LaneAddress inAnyRow(LaneAddress address) {
  std::erase_if(address.fixedTerms, [&](const auto& term) {
    if (indicesInFixed(term.first) != 0u) return false;
    address.varying = ConstantRange::getFull(64);
    address.period = std::gcd(address.period, term.second);
    address.varyingTerms.emplace_back(address.varying, term.second);
    address.row.reset();
    return true;
  });
  return address;
}

bool lanesMayCollide(const LaneAddress& a, const LaneAddress& b) {
  if (a.base != b.base || a.fixedTerms != b.fixedTerms) return true;
  if (a.row && a.row == b.row) return false;
  const int64_t period = std::gcd(a.period, b.period), gap = a.constant - b.constant;
  if (const int64_t blockPeriod = std::gcd(a.blockPeriod, b.blockPeriod)) {
    return a.step == 0 || b.step == 0 || blockPeriod % a.step != 0 || period != 0 ||
           gap + a.bytes > a.step || b.bytes - gap > a.step;
  }

  const ConstantRange varying = a.varying.sub(b.varying);
  const int64_t lowest = std::max(varying.getSignedMin().getSExtValue(), -kLargestNumber);
  const int64_t highest = std::min(varying.getSignedMax().getSExtValue(), kLargestNumber);
  // Whether the bytes can overlap when the fixed terms differ by this much.
  const auto overlapAt = [&](int64_t distance) {
    const int64_t low = 1 - a.bytes - gap - distance, high = b.bytes - 1 - gap - distance;
    return holdsMultiple(std::max(lowest, low), std::min(highest, high), period) &&
           all_of(a.varyingTerms, [&](const auto& term) {
             return term.second == 0 || mayDifferModulo(std::abs(term.second), a, b, low, high);
           });
  };
  if (a.step == 0) {
    const auto differs = [](const auto& term) { return indicesInFixed(term.first) != 0u; };
    return any_of(a.fixedTerms, differs) || overlapAt(0);
  }
  const int64_t span = a.span && b.span ? std::max(a.span, b.span) : kMaxBlockThreads * kWarpSize;
  // Beyond this, the varying part cannot bring them back together.
  const int64_t reach = (std::max(highest, -lowest) + std::abs(gap) + a.bytes + b.bytes) / a.step;
  for (int64_t lanes = 1; lanes < span && lanes <= reach; ++lanes)
    if (overlapAt(lanes * a.step) || overlapAt(-lanes * a.step)) return true;
  return false;
}

}  // namespace chip::passes
