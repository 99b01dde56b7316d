#include "targets/cpu/thread_rows.h"

#include <llvm/Analysis/VectorUtils.h>

#include <map>

#include "analysis/waits.h"
#include "targets/cpu/members.h"

namespace chip::passes {
namespace {

constexpr size_t kShortestRow = 4;
// An access is compared with this many earlier groups.
constexpr size_t kMostOpenGroups = 8;

unsigned spaceOf(const Instruction* access) {
  return addressSpaceOf(getLoadStorePointerOperand(access));
}

// Whole vectors serve these as they are.
bool isShortStride(int64_t stride, Instruction* access) {
  return std::abs(stride) <=
         (isa<LoadInst>(access) ? kWidestSpacing : 1) * bytesAccessedBy(*access);
}

// Accesses of one type at constant distances, which can all move to the first or to the last.
struct Group {
  Instruction* first;
  std::map<int64_t, Instruction*> byDistance{{0, first}};  // in elements
};

class RowFinder {
 public:
  explicit RowFinder(const Shapes& shapes) : shapes_(shapes) {}

  std::vector<Row> rowsIn(Function& function) {
    for (BasicBlock& block : function) {
      for (Instruction& instruction : block)
        if (instruction.mayReadOrWriteMemory()) visit(instruction);
      closeIf([](const Group&) { return true; });
    }
    return std::move(rows_);
  }

 private:
  bool mayBeInRow(Instruction& access) const {
    const Value* address = getLoadStorePointerOperand(&access);
    if (!address || access.isVolatile() || getLoadStoreType(&access)->isIntegerTy(1)) return false;
    const Shape shape = shapes_.of(address);
    return !shape.isLinear || !isShortStride(shape.stride, &access);
  }

  bool join(Group& group, Instruction& access) {
    if (group.first->getOpcode() != access.getOpcode() ||
        getLoadStoreType(group.first) != getLoadStoreType(&access))
      return false;
    const std::optional<int64_t> elements = elementsBetween(
        *group.first, access, analyses_.get<ScalarEvolutionAnalysis>(*access.getFunction()));
    return elements && group.byDistance.emplace(*elements, &access).second;
  }

  void visit(Instruction& instruction) {
    const bool isCandidate = mayBeInRow(instruction);
    const bool hasJoined =
        isCandidate && any_of(reverse(open_), [&](Group& g) { return join(g, instruction); });
    closeIf([&](const Group& group) {
      if (hasJoined && is_contained(make_second_range(group.byDistance), &instruction))
        return false;
      if (isa<LoadInst>(group.first) && !instruction.mayWriteToMemory()) return false;
      if (!isa<LoadInst, StoreInst>(instruction) || instruction.isVolatile()) return true;
      const unsigned own = spaceOf(&instruction), other = spaceOf(group.first);
      return own == other || own == kGeneric || other == kGeneric;
    });
    if (!isCandidate || hasJoined) return;
    if (open_.size() == kMostOpenGroups) {
      close(open_.front());
      open_.pop_front();
    }
    open_.push_back({&instruction});
  }

  void closeIf(function_ref<bool(const Group&)> ends) {
    std::erase_if(open_, [&](const Group& group) { return ends(group) && (close(group), true); });
  }

  // Lanes that store to the same place must keep their order. In shared memory, chip-mark-lockstep
  // has put a barrier between them wherever that counts.
  bool keepsLanesApart(const Group& stores) const {
    const Shape shape = shapes_.of(getLoadStorePointerOperand(stores.first));
    const int64_t span = (stores.byDistance.rbegin()->first - stores.byDistance.begin()->first) *
                         bytesAccessedBy(*stores.first);
    return shape.isLinear ? std::abs(shape.stride) > span : spaceOf(stores.first) == kShared;
  }

  void close(const Group& group) {
    if (isa<StoreInst>(group.first) && !keepsLanesApart(group)) return;
    Row row;
    for (const auto& [distance, access] : group.byDistance) {
      row.push_back(access);
      if (group.byDistance.contains(distance + 1)) continue;
      if (row.size() >= kShortestRow) rows_.push_back(row);
      row.clear();
    }
  }

  const Shapes& shapes_;
  Analyses analyses_;
  std::deque<Group> open_;
  std::vector<Row> rows_;
};

using Values = SmallVector<Value*>;

unsigned lengthOf(const Value* vector) {
  return cast<FixedVectorType>(vector->getType())->getNumElements();
}

// Turns vectors that hold each lane's elements in turn into a vector for each element.
Values deinterleaved(IRBuilderBase& builder, const Values& vectors) {
  if (vectors.size() == 1) return vectors;
  const auto everyOther = [&](unsigned first) {
    Values half;
    for (size_t i = 0; i < vectors.size(); i += 2) {
      half.push_back(builder.CreateShuffleVector(vectors[i], vectors[i + 1],
                                                 createStrideMask(first, 2, lengthOf(vectors[i]))));
    }
    return deinterleaved(builder, half);
  };
  const Values even = everyOther(0), odd = everyOther(1);
  Values result;
  for (const auto [a, b] : zip(even, odd)) result.append({a, b});
  return result;
}

Values interleaved(IRBuilderBase& builder, const Values& elements) {
  if (elements.size() == 1) return elements;
  const auto everyOther = [&](size_t first) {
    Values half;
    for (size_t i = first; i < elements.size(); i += 2) half.push_back(elements[i]);
    return interleaved(builder, half);
  };
  const Values even = everyOther(0), odd = everyOther(1);
  const unsigned length = lengthOf(elements[0]);
  const auto zipped = createInterleaveMask(length, 2);
  Values result;
  for (const auto [a, b] : zip(even, odd)) {
    result.push_back(builder.CreateShuffleVector(a, b, ArrayRef(zipped).take_front(length)));
    result.push_back(builder.CreateShuffleVector(a, b, ArrayRef(zipped).take_back(length)));
  }
  return result;
}

// The accesses of a row for one vector of lanes. The row is cut into pieces whose length is a power
// of two, of which the last may overlap the one before.
class RowAccess {
 public:
  // `present` is the one of its accesses that is being widened.
  RowAccess(const Lanes& lanes, const Row& row, Instruction& present, unsigned vector, Value* mask)
      : builder_(lanes.builder),
        bytes_(bytesAccessedBy(present)),
        length_(row.size()),
        width_(std::min(bit_floor(length_), lanes.gang.vectorLanes())),
        alignment_(std::min(getLoadStoreAlignment(&present), Align(bytes_))),
        piece_(FixedVectorType::get(lanes.vectorType(getLoadStoreType(&present))->getScalarType(),
                                    width_)) {
    Value* address = getLoadStorePointerOperand(&present);
    const unsigned count = lanes.gang.vectorLanes();
    const int64_t offset = (find(row, &present) - row.begin()) * bytes_;
    if (isFull(mask) && lanes.shapes.of(address).isLinear) {
      for (const unsigned lane : seq(count))
        starts_.push_back(
            at(lanes.linearAt(address, builder_.getInt32(vector * count + lane)), -offset));
      return;
    }
    // Inactive lanes access a dummy row.
    Value* dummy = entryAlloca(*builder_.GetInsertBlock()->getParent(),
                               ArrayType::get(piece_->getScalarType(), length_));
    Value* idle = builder_.CreatePtrToInt(at(dummy, offset), builder_.getInt64Ty());
    Value* addresses = builder_.CreateSelect(mask, lanes.of(address)[vector],
                                             builder_.CreateVectorSplat(count, idle));
    for (const unsigned lane : seq(count)) {
      starts_.push_back(at(builder_.CreateIntToPtr(builder_.CreateExtractElement(addresses, lane),
                                                   address->getType()),
                           -offset));
    }
  }

  Values load() {
    Values elements(length_);
    forEachPiece([&](unsigned first) {
      Values pieces, vectors;
      for (Value* start : starts_)
        pieces.push_back(builder_.CreateAlignedLoad(piece_, at(start, first * bytes_), alignment_));
      const size_t perVector = starts_.size() / width_;
      for (size_t lane = 0; lane < pieces.size(); lane += perVector) {
        vectors.push_back(
            perVector == 1 ? pieces[lane]
                           : concatenateVectors(builder_, ArrayRef(pieces).slice(lane, perVector)));
      }
      copy(deinterleaved(builder_, vectors), elements.begin() + first);
    });
    return elements;
  }

  void store(const Values& elements) {
    forEachPiece([&](unsigned first) {
      const Values vectors = interleaved(builder_, Values(ArrayRef(elements).slice(first, width_)));
      for (const auto [lane, start] : enumerate(starts_)) {
        const unsigned place = lane * width_;
        Value* piece =
            builder_.CreateShuffleVector(vectors[place / starts_.size()],
                                         createSequentialMask(place % starts_.size(), width_, 0));
        builder_.CreateAlignedStore(piece, at(start, first * bytes_), alignment_);
      }
    });
  }

 private:
  Value* at(Value* address, int64_t offset) {
    return offset == 0 ? address : builder_.CreatePtrAdd(address, builder_.getInt64(offset));
  }

  void forEachPiece(function_ref<void(unsigned first)> visit) const {
    for (unsigned first = 0; first < length_; first += width_)
      visit(std::min(first, length_ - width_));
  }

  IRBuilderBase& builder_;
  int64_t bytes_;
  unsigned length_, width_;
  Align alignment_;
  Type* piece_;
  Values starts_;  // of each lane's row
};

}  // namespace

Rows::Rows(Function& function, const Shapes& shapes) {
  if (gangOf(function).vectorLanes() < kShortestRow) return;
  for (const Row& row : RowFinder(shapes).rowsIn(function)) {
    State& state = states_.emplace_back(row);
    for (Instruction* access : row) stateOf_[access] = &state;
  }
}

// All the loads are made at the first, and all the stores at the last.
std::optional<Vectors> Rows::widen(const Lanes& lanes, Progressions& progressions,
                                   Instruction& access, const Vectors& mask) {
  State* state = stateOf_.lookup(&access);
  if (!state) return std::nullopt;
  const Row& row = state->row;
  if (++state->seen == 1) {
    const auto progression = progressions.of(getLoadStorePointerOperand(&access), 0);
    state->isDeclined = progression && isShortStride(progression->stride, &access);
  }
  if (state->isDeclined) return std::nullopt;
  const auto accessFor = [&](unsigned i) { return RowAccess(lanes, row, access, i, mask[i]); };
  if (isa<LoadInst>(access)) {
    state->loaded.resize(row.size());
    for (unsigned i = 0; state->seen == 1 && i < mask.size(); ++i)
      for (const auto [vectors, vector] : zip(state->loaded, accessFor(i).load()))
        vectors.push_back(vector);
    return state->loaded[find(row, &access) - row.begin()];
  }
  for (unsigned i = 0; state->seen == row.size() && i < mask.size(); ++i) {
    const auto valueOf = [&](Instruction* store) { return lanes.of(store->getOperand(0))[i]; };
    accessFor(i).store(Values(map_range(row, valueOf)));
  }
  return Vectors{};
}

}  // namespace chip::passes
