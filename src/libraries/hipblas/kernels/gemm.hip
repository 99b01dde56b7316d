// The matrix product. A block of 16 by 16 threads computes a square tile of the result in
// registers. It multiplies one slice of both operands from shared memory while it fetches the next.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/split_sums.h"

namespace chip::blas {
namespace {

constexpr int kSide = 16;
constexpr int kSmallTile = 32, kMediumTile = 64, kLargeTile = 128;
constexpr int kWidestLoad = 16;

template <class T, int kCount>
struct alignas(sizeof(T) * kCount) Pack {
  T element[kCount];
};

template <class S>
constexpr bool suitsFewRegisters(int tile) {
  return tile <= (std::is_same_v<Wide<S>, float> ? kMediumTile : kSmallTile);
}

template <class S, int kTile>
struct Tiling {
  using T = Wide<S>;
  static constexpr bool kIsLarge = kTile == kLargeTile;
  static constexpr int kDepth = !kIsLarge && sizeof(T) == 4 ? 16 : 8;  // of a slice
  static constexpr int kResults = kTile / kSide;                       // each way, for each thread
  static constexpr int kResidentBlocks = sizeof(T) * kResults <= 32 ? 2 : 1;
  static constexpr int kColumnRun = lesser(kWidestLoad / sizeof(T), kResults);
  // Where registers are few, a compiler that unrolls further reads ahead until it spills.
  static constexpr int kUnrolled = !suitsFewRegisters<S>(kTile) ? kDepth : sizeof(T) <= 8 ? 2 : 1;
  // Where neighbours have neighbouring rows, a CPU loads whole vectors.
  static constexpr int kRowRun = kIsLarge ? kColumnRun : 1;
  // The padding spreads the stores of a transposed operand over the banks.
  static constexpr int kPitch = kTile + kWidestLoad / sizeof(T);

  // Threads own runs of rows, and of columns, in turn.
  template <int kRun>
  __device__ static int place(int thread, int result) {
    return (result / kRun * kSide + thread) * kRun + result % kRun;
  }

  template <int kRun>
  __device__ __forceinline__ static void read(const T* line, int thread, T (&values)[kResults]) {
#pragma unroll
    for (int first = 0; first < kResults; first += kRun) {
      const auto run = *reinterpret_cast<const Pack<T, kRun>*>(line + place<kRun>(thread, first));
#pragma unroll
      for (int e = 0; e < kRun; ++e) values[first + e] = run.element[e];
    }
  }
};

// Carries slices of a tile's rows to shared memory. Neighbouring threads take neighbouring elements
// in whichever direction is contiguous. Transposes, edges and alignment then differ only in steps
// and masks, and leave the main loop without a branch.
template <class S, int kTile>
class SliceLoader {
  using Tiles = Tiling<S, kTile>;
  using T = Wide<S>;
  static constexpr int kDepth = Tiles::kDepth, kCount = kTile * kDepth / kThreads;

 public:
  __device__ __forceinline__ SliceLoader(const Matrix& m, Index batch, Index firstRow,
                                         Index firstDepth, int lastDepths)
      : isConjugated_(m.isConjugated), sliceStep_(kDepth * m.columnStep) {
    const bool runsDown = m.rowStep == 1;
    const unsigned thread = threadIdx.y * kSide + threadIdx.x;
    const int row = runsDown ? thread % kTile : thread / kDepth;
    const int depth = runsDown ? thread / kTile : thread % kDepth;
    const int rowJump = runsDown ? 0 : kThreads / kDepth,
              depthJump = runsDown ? kThreads / kTile : 0;
    next_ = m.start<S>(batch) + m.denseIndex(firstRow + row, firstDepth + depth);
    jump_ = m.denseIndex(rowJump, depthJump);
    place_ = depth * Tiles::kPitch + row;
    placeJump_ = depthJump * Tiles::kPitch + rowJump;
    const int rows = lesser(m.rows - firstRow, kTile);
#pragma unroll
    for (int e = 0; e < kCount; ++e) {
      const unsigned hasRow = row + e * rowJump < rows,
                     hasDepth = depth + e * depthJump < lastDepths;
      masks_ |= hasRow << e | (hasRow & hasDepth) << (kCount + e);
    }
  }

  __device__ __forceinline__ void fetch(int slicesLeft) {
    const unsigned mask = masks_ >> kCount * (2 - min(slicesLeft, 2));
#pragma unroll
    for (int e = 0; e < kCount; ++e) fetched_[e] = mask >> e & 1 ? next_[e * jump_] : S{};
    next_ += sliceStep_;
  }

  __device__ __forceinline__ void store(T* slice) const {
#pragma unroll
    for (int e = 0; e < kCount; ++e) {
      slice[place_ + e * placeJump_] = conjugate(T(fetched_[e]), isConjugated_);
    }
  }

 private:
  const bool isConjugated_;
  const Index sliceStep_;
  const S* next_;
  Index jump_;
  int place_, placeJump_;
  unsigned masks_ = 0;  // the elements that exist in a whole slice, in the last one, and after it
  S fetched_[kCount];
};

// c = alpha a b' + beta c. With b transposed, both operands load alike.
template <class S, int kTile, class T = Wide<S>>
__global__ __launch_bounds__(roomForBlocks(Tiling<S, kTile>::kResidentBlocks)) void multiplyTiles(
    Batch batch, Factor<T> factor, Matrix a, Matrix b, Factor<T> beta, Matrix c, Split split) {
  using Tiles = Tiling<S, kTile>;
  constexpr int kResults = Tiles::kResults;
  __shared__ __align__(kWidestLoad) T slices[2][2][Tiles::kDepth * Tiles::kPitch];

  const unsigned tilesDown = divideUp(c.rows, kTile);
  const Index firstRow = Index{blockIdx.x % tilesDown} * kTile;
  const Index firstColumn = Index{blockIdx.x / tilesDown} * kTile;
  if (firstRow - firstColumn - kTile >= c.below || firstColumn - firstRow - kTile >= c.above)
    return;

  int down = threadIdx.x, across = threadIdx.y;
  if constexpr (Tiles::kIsLarge) {
    // A warp covers 8 by 4 threads in a zigzag, which halves the cost of its wide shared loads.
    down = threadIdx.x / 2 + (threadIdx.y & 2) * 4;
    across = threadIdx.x % 2 + (threadIdx.y & 1) * 2 + (threadIdx.y & ~3u);
  }

  const T alpha = factor.get();
  T sums[kResults][kResults] = {};
  const Index depths = split.end(a.columns) - split.first();
  if ((depths > 0) & (alpha != T(0))) {
    int slicesLeft = divideUp(depths, Tiles::kDepth);
    const int lastDepths = (depths - 1) % Tiles::kDepth + 1;
    SliceLoader<S, kTile> aLoader(a, batch, firstRow, split.first(), lastDepths);
    SliceLoader<S, kTile> bLoader(b, batch, firstColumn, split.first(), lastDepths);
    aLoader.fetch(slicesLeft), bLoader.fetch(slicesLeft);
#pragma unroll 1
    while (slicesLeft-- > 0) {
      T *aSlice = slices[slicesLeft & 1][0], *bSlice = slices[slicesLeft & 1][1];
      aLoader.store(aSlice), bLoader.store(bSlice);
      __syncthreads();
      aLoader.fetch(slicesLeft), bLoader.fetch(slicesLeft);
#pragma unroll Tiles::kUnrolled
      for (int depth = 0; depth < Tiles::kDepth; ++depth) {
        T as[kResults], bs[kResults];
        Tiles::template read<Tiles::kRowRun>(aSlice + depth * Tiles::kPitch, down, as);
        Tiles::template read<Tiles::kColumnRun>(bSlice + depth * Tiles::kPitch, across, bs);
#pragma unroll
        for (int j = 0; j < kResults; ++j) {
#pragma unroll
          for (int i = 0; i < kResults; ++i) sums[j][i] = multiplyAdd(as[i], bs[j], sums[j][i]);
        }
      }
    }
  }

  const Accumulator<S> target(c, batch, split.offset(), beta.get());
  // Shifting the columns along keeps them in registers without unrolling this loop.
#pragma unroll 1
  for (int j = 0; j < kResults; ++j) {
    const Index column = firstColumn + Tiles::template place<Tiles::kColumnRun>(across, j);
#pragma unroll
    for (int i = 0; i < kResults; ++i) {
      const Index row = firstRow + Tiles::template place<Tiles::kRowRun>(down, i);
      target.add(row, column, scaled(alpha, sums[0][i]));
#pragma unroll
      for (int later = 1; later < kResults; ++later) sums[later - 1][i] = sums[later][i];
    }
  }
}

Index tileCount(const Matrix& c, int tile) {
  return divideUp(c.rows, tile) * divideUp(c.columns, tile);
}

template <class S, int kTile>
void run(const Call& call, Scalar alpha, const Matrix& a, const Matrix& b, Scalar beta,
         const Matrix& c) {
  constexpr Index kShortestPart = 128, kBlocksPerMultiprocessor = 2;
  const Index tiles = tileCount(c, kTile);
  const Index room = kBlocksPerMultiprocessor * call.handle.multiprocessors;
  const Index parts = lesser(room / (tiles * call.batchCount), a.columns / kShortestPart);
  splitSums(call, a.columns, parts, beta, c, [&](Split split, Scalar keep, const Matrix& target) {
    launch(call, multiplyTiles<S, kTile>, {tiles, split.parts}, dim3(kSide, kSide), alpha, a,
           b.transposed(), keep, target, split);
  });
}

bool takesLargeTiles(const Call& call, const Matrix& c) {
  return call.handle.registers == Registers::many && lesser(c.rows, c.columns) > kMediumTile &&
         tileCount(c, kLargeTile) * call.batchCount >= call.handle.multiprocessors;
}

bool isLoadable(const Matrix& m) { return m.isDense() && (m.rowStep == 1 || m.columnStep == 1); }

}  // namespace

void multiply(const Call& call, Scalar alpha, const Matrix& a, const Matrix& b, Scalar beta,
              const Matrix& c) {
  const bool hasProduct = a.columns > 0 && !alpha.is(0);
  if (c.isEmpty() || (!hasProduct && beta.is(1))) return;
  if (a.columns == 0) alpha = kZero;

  const bool isVectorType = wideOf(a.type()) == a.type();
  if (isVectorType && c.columns == 1 && c.isDense() && b.isDense()) {
    return multiplyVector(call, alpha, a, b, beta, c);
  }
  const bool isRowVector = isVectorType && c.rows == 1 && c.isDense() && a.isDense();
  if (isRowVector || (c.rowStep != 1 && c.columnStep == 1)) {
    return multiply(call, alpha, b.transposed(), a.transposed(), beta, c.transposed());
  }
  // Writing out a structured operand costs little beside the product, and keeps its loop lean.
  if (hasProduct && !(isLoadable(a) && isLoadable(b))) {
    const bool isFirst = !isLoadable(a);
    const Matrix& structured = isFirst ? a : b;
    const Scratch dense(call, structured.type(), structured.rows, structured.columns);
    copyMatrix(call, structured, dense);
    return multiply(call, alpha, isFirst ? dense : a, isFirst ? b : dense, beta, c);
  }
  withType<__half, hip_bfloat16, int8_t>(a.type(), [&]<class S>(S) {
    if constexpr (std::is_floating_point_v<Wide<S>>) {
      if (takesLargeTiles(call, c)) return run<S, kLargeTile>(call, alpha, a, b, beta, c);
    }
    const bool wouldSpill =
        call.handle.registers == Registers::few && !suitsFewRegisters<S>(kMediumTile);
    if (wouldSpill || greater(c.rows, c.columns) <= kSmallTile)
      return run<S, kSmallTile>(call, alpha, a, b, beta, c);
    run<S, kMediumTile>(call, alpha, a, b, beta, c);
  });
}

}  // namespace chip::blas
