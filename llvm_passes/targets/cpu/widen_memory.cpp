#include "targets/cpu/widen_memory.h"

#include <llvm/Analysis/VectorUtils.h>

#include "support/text.h"

namespace chip::passes {
namespace {

// The part of a load or store that one vector does. Each method returns null for a store.
class Access {
 public:
  Access(const Lanes& lanes, IRBuilderBase& builder, Instruction& scalar, Value* mask,
         Value* stored)
      : lanes_(lanes),
        builder_(builder),
        scalar_(scalar),
        type_(lanes.vectorType(getLoadStoreType(&scalar))),
        pointerType_(getLoadStorePointerOperand(&scalar)->getType()),
        bytes_(type_->getScalarSizeInBits() / 8),
        alignment_(std::min(getLoadStoreAlignment(&scalar), Align(bytes_))),
        count_(lanes.gang.vectorLanes()),
        mask_(mask),
        stored_(stored) {}

  bool canStride(int64_t stride, bool mayBeLong) const {
    if (stride == 0) return !stored_;
    return stride == -bytes_ || isSmallStride(stride) || (mayBeLong && isFull(mask_));
  }

  Value* strided(Value* first, int64_t stride, const Member& member) {
    if (stride == 0) return broadcast(first);
    if (stride == bytes_) return contiguous(first, mask_, stored_);
    if (stride == -bytes_) return backwards(first);
    if (isSmallStride(stride) && !stored_ && isFull(mask_))
      return spacedWithoutMask(first, static_cast<int>(stride / bytes_), member);
    if (isSmallStride(stride)) return spaced(first, static_cast<int>(stride / bytes_));
    return laneByLane([&](int64_t lane) {
      return builder_.CreatePtrAdd(first, builder_.getInt64(lane * stride));
    });
  }

  // Processors gather nothing narrower, and LLVM would branch round each lane.
  bool canGather() const { return bytes_ >= 4; }

  Value* gatherOrScatter(Value* addresses) {
    Value* pointers =
        builder_.CreateIntToPtr(addresses, FixedVectorType::get(pointerType_, count_));
    if (!stored_)
      return builder_.CreateMaskedGather(type_, pointers, alignment_, mask_,
                                         Constant::getNullValue(type_));
    builder_.CreateMaskedScatter(stored_, pointers, alignment_, mask_);
    return nullptr;
  }

  // Calls a helper, because the code is long.
  Value* testedGatherOrScatter(Value* addresses, bool testsWindow) {
    SmallVector<Value*> arguments{addresses, mask_};
    if (stored_) arguments.push_back(stored_);
    const std::string name =
        concat(stored_ ? "scatter_" : "gather_", type_->isFPOrFPVectorTy() ? 'f' : 'i', bytes_, '_',
               alignment_.value(), '_', pointerType_->getPointerAddressSpace());
    CallInst* call =
        callFunction(builder_, name, stored_ ? builder_.getVoidTy() : type_, arguments);
    if (Function* helper = call->getCalledFunction(); helper->isDeclaration())
      define(*helper, testsWindow);
    return stored_ ? nullptr : call;
  }

 private:
  bool isSmallStride(int64_t stride) const {
    return stride > 0 && stride % bytes_ == 0 && stride / bytes_ <= kWidestSpacing;
  }

  Value* offset(Value* address, int64_t elements) {
    return builder_.CreatePtrAdd(address, builder_.getInt64(elements * bytes_));
  }

  // SPIR-V has no masks, but the CPU drivers take LLVM's own intrinsics.
  Value* contiguous(Value* first, Value* mask, Value* stored) {
    if (!stored) {
      if (isFull(mask)) return builder_.CreateAlignedLoad(type_, first, alignment_);
      return builder_.CreateMaskedLoad(type_, first, alignment_, mask,
                                       Constant::getNullValue(type_));
    }
    if (isFull(mask))
      builder_.CreateAlignedStore(stored, first, alignment_);
    else
      builder_.CreateMaskedStore(stored, first, alignment_, mask);
    return nullptr;
  }

  // One of a warp's two vectors may have no active lane.
  Value* ifAnyActive(function_ref<Value*()> access) {
    if (lanes_.gang.vectors() == 1 || isFull(mask_)) return access();
    return emitChoice(builder_, lanes_.any(mask_), access,
                      [&] { return stored_ ? nullptr : Constant::getNullValue(type_); });
  }

  Value* broadcast(Value* address) {
    const auto load = [&] {
      return builder_.CreateVectorSplat(
          count_, builder_.CreateAlignedLoad(type_->getScalarType(), address, alignment_));
    };
    return ifAnyActive(load);
  }

  Value* shuffle(Value* a, Value* b, function_ref<int(int)> source) {
    return builder_.CreateShuffleVector(a, b, to_vector(map_range(seq(count_), source)));
  }

  Value* backwards(Value* first) {
    const auto reversed = [&](Value* vector) {
      return vector ? shuffle(vector, vector, [&](int i) { return count_ - 1 - i; }) : nullptr;
    };
    return reversed(contiguous(offset(first, 1 - count_), reversed(mask_), reversed(stored_)));
  }

  // The gaps between the lanes' elements may be read too, but nothing outside the members.
  Value* spacedWithoutMask(Value* first, int spacing, const Member& member) {
    const int lastStart = (count_ - 1) * (spacing - 1) + member.after;
    const auto starts = to_vector(map_range(seq(spacing), [&](int part) {
      return std::min(part * count_ - member.before, lastStart);
    }));
    if (bytes_ == 1 && count_ == Gang::kWidestVector && spacing == 3)
      return bytesByWords(first, starts);
    Value* result = Constant::getNullValue(type_);
    for (const int start : starts)
      result = pickSpaced(result, contiguous(offset(first, start), mask_, nullptr), start, spacing);
    return result;
  }

  // Processors shuffle bytes only within 16 of them. So each lane takes the word that has its byte.
  Value* bytesByWords(Value* first, ArrayRef<int> starts) {
    auto* partType = FixedVectorType::get(builder_.getInt32Ty(), count_ / 4);
    SmallVector<Value*> parts;
    for (const int start : starts)
      parts.push_back(builder_.CreateAlignedLoad(partType, offset(first, start), alignment_));
    parts.resize(4, Constant::getNullValue(partType));
    SmallVector<int> words;
    SmallVector<uint32_t> shifts;
    for (const int lane : seq(count_)) {
      const int byte = lane * static_cast<int>(starts.size());
      const int* start = find_if(starts, [&](int one) { return byte < one + count_; });
      words.push_back(static_cast<int>((start - starts.begin()) * count_ + byte - *start) / 4);
      shifts.push_back((byte - *start) % 4 * 8);
    }
    Value* all = concatenateVectors(builder_, parts);
    return builder_.CreateTrunc(
        builder_.CreateLShr(builder_.CreateShuffleVector(all, all, words),
                            ConstantDataVector::get(builder_.getContext(), shifts)),
        type_);
  }

  // Gives `result` the lanes' elements that lie in `part`, which begins at element `start`.
  Value* pickSpaced(Value* result, Value* part, int start, int spacing) {
    return shuffle(result, part, [&](int lane) {
      const int i = lane * spacing - start;
      return i >= 0 && i < count_ ? count_ + i : lane;
    });
  }

  Value* spaced(Value* first, int spacing) {
    Value* result = Constant::getNullValue(type_);
    for (int start = 0; start < spacing * count_; start += count_) {
      const auto spread = [&](Value* vector) {
        return shuffle(vector, Constant::getNullValue(vector->getType()), [&](int i) {
          return (start + i) % spacing == 0 ? (start + i) / spacing : count_;
        });
      };
      Value* part =
          contiguous(offset(first, start), spread(mask_), stored_ ? spread(stored_) : nullptr);
      if (!stored_) result = pickSpaced(result, part, start, spacing);
    }
    return stored_ ? nullptr : result;
  }

  Value* laneByLane(function_ref<Value*(int lane)> addressOf) {
    Value* result = Constant::getNullValue(type_);
    for (const int lane : seq(count_)) {
      if (stored_) {
        builder_.CreateAlignedStore(builder_.CreateExtractElement(stored_, lane), addressOf(lane),
                                    alignment_);
      } else {
        result = builder_.CreateInsertElement(
            result, builder_.CreateAlignedLoad(type_->getScalarType(), addressOf(lane), alignment_),
            lane);
      }
    }
    return stored_ ? nullptr : result;
  }

  // Inactive lanes access a dummy variable, which saves a branch for each. A CPU has one address
  // space.
  Value* scattered(Value* addresses) {
    Value* dummy = entryAlloca(*builder_.GetInsertBlock()->getParent(), builder_.getInt64Ty());
    addresses = builder_.CreateSelect(
        mask_, addresses,
        builder_.CreateVectorSplat(count_, builder_.CreatePtrToInt(dummy, builder_.getInt64Ty())));
    return laneByLane([&](int lane) {
      return builder_.CreateIntToPtr(builder_.CreateExtractElement(addresses, lane), pointerType_);
    });
  }

  // Such as in resampling, all lanes may read within a vector's width, from the first lane's
  // address to the last's. `addresses` are zero in inactive lanes.
  Value* permutedOrScattered(Value* addresses, Value* first) {
    Value* distances = builder_.CreateSub(addresses, builder_.CreateVectorSplat(count_, first));
    Value* span =
        builder_.CreateVectorSplat(count_, builder_.CreateExtractElement(distances, count_ - 1));
    Value* isFar = builder_.CreateOr(
        builder_.CreateICmpUGT(distances, span),
        builder_.CreateIsNotNull(builder_.CreateAnd(distances, ~((count_ - 1) * bytes_))));
    return emitChoice(
        builder_, lanes_.any(isFar), [&] { return scattered(addresses); },
        [&] {
          Value* window = contiguous(
              builder_.CreateIntToPtr(first, pointerType_),
              builder_.CreateICmpULE(lanes_.steps(first->getType(), bytes_), span), nullptr);
          Value* sources = builder_.CreateTrunc(
              distances, type_->getWithNewType(builder_.getIntNTy(8 * bytes_)));
          return lanes_.permute(window, builder_.CreateLShr(sources, Log2_32(bytes_)));
        });
  }

  // Many addresses turn out to be contiguous at run time.
  Value* contiguousOrScattered(Value* addresses, bool testsWindow) {
    addresses =
        builder_.CreateSelect(mask_, addresses, Constant::getNullValue(addresses->getType()));
    Value* first = builder_.CreateExtractElement(addresses, uint64_t{0});
    Value* expected = builder_.CreateAdd(builder_.CreateVectorSplat(count_, first),
                                         lanes_.steps(first->getType(), bytes_));
    Value* outOfLine = builder_.CreateAnd(mask_, builder_.CreateICmpNE(addresses, expected));
    return emitChoice(
        builder_, lanes_.any(outOfLine),
        [&] {
          return testsWindow && !stored_ ? permutedOrScattered(addresses, first)
                                         : scattered(addresses);
        },
        [&] { return contiguous(builder_.CreateIntToPtr(first, pointerType_), mask_, stored_); });
  }

  void define(Function& helper, bool testsWindow) {
    const IRBuilderBase::InsertPointGuard place(builder_);
    helper.setLinkage(GlobalValue::InternalLinkage);
    builder_.SetInsertPoint(BasicBlock::Create(helper.getContext(), "", &helper));
    Instruction* end = builder_.CreateUnreachable();
    builder_.SetInsertPoint(end);
    Access own(lanes_, builder_, scalar_, helper.getArg(1), stored_ ? helper.getArg(2) : nullptr);
    Value* result =
        own.ifAnyActive([&] { return own.contiguousOrScattered(helper.getArg(0), testsWindow); });
    ReplaceInstWithInst(end, ReturnInst::Create(helper.getContext(), result));
  }

  const Lanes& lanes_;
  IRBuilderBase& builder_;
  Instruction& scalar_;
  Type* type_;
  Type* pointerType_;
  int64_t bytes_;
  Align alignment_;
  int count_;
  Value* mask_;
  Value* stored_;
};

// Only other blocks and the host can observe a volatile access. This block's threads run in one
// work-item, in program order.
bool isObservable(const Instruction& access) {
  const unsigned space = addressSpaceOf(getLoadStorePointerOperand(&access));
  return access.isVolatile() && space != kShared && space != kPrivate;
}

// When lanes store to one address, any one of them may win.
void storeOneLane(const Lanes& lanes, StoreInst& store, const Vectors& mask) {
  Value* value = store.getValueOperand();
  Value* own =
      lanes.extract(lanes.of(value), lanes.firstLaneOf(lanes.bitsOf(mask)), value->getType());
  lanes.builder.Insert(store.clone())->setOperand(0, own);
}

}  // namespace

Vectors widenAccess(const Lanes& lanes, Progressions& progressions, const GatherPolicy& policy,
                    Instruction& access, const Member& member, const Vectors& mask) {
  Value* address = getLoadStorePointerOperand(&access);
  auto* store = dyn_cast<StoreInst>(&access);
  if (store && lanes.shapes.of(address).isUniform())
    return storeOneLane(lanes, *store, mask), Vectors{};
  if (isObservable(access) || getLoadStoreType(&access)->isIntegerTy(1))
    return lanes.forEachActiveLane(access, mask, [](Instruction& copy) { return &copy; });

  const Vectors stored = store ? lanes.of(store->getValueOperand()) : Vectors(mask.size());
  return lanes.each([&](unsigned i) {
    Access part(lanes, lanes.builder, access, mask[i], stored[i]);
    const auto gatherOrScatter = [&](bool tests) {
      Value* addresses = lanes.of(address)[i];
      return tests || !policy.hasIntrinsics || !part.canGather()
                 ? part.testedGatherOrScatter(addresses, policy.testsWindows)
                 : part.gatherOrScatter(addresses);
    };
    const std::optional<Progression> progression = progressions.of(address, i);
    if (!progression || (!policy.testsProgressions && !isa<Constant>(progression->holds)))
      return gatherOrScatter(policy.allowsLongCode);
    if (!part.canStride(progression->stride, policy.allowsLongCode || !part.canGather()))
      return gatherOrScatter(false);
    return emitChoice(
        lanes.builder, progression->holds,
        [&] { return part.strided(progression->first, progression->stride, member); },
        [&] { return gatherOrScatter(false); });
  });
}

}  // namespace chip::passes
