// The matrix product. A block of 16 by 16 threads computes a square tile of the result in
// registers. It multiplies one slice of both operands from shared memory while it fetches the next.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/split_sums.h"

namespace chip::blas {
namespace {

constexpr int kSide = 16;
constexpr int kSmallTile = 64, kLargeTile = 128;
constexpr int kWidestLoad = 16;

template <class T, int kCount>
struct alignas(lesser(sizeof(T) * kCount, kWidestLoad)) Pack {
  T element[kCount];
};

template <class S, int kTile>
struct Tiling {
  using T = Wide<S>;
  static constexpr bool kIsLarge = kTile == kLargeTile;
  static constexpr int kDepth = !kIsLarge && sizeof(T) == 4 ? 16 : 8;  // of a slice
  static constexpr int kFetched = kTile * kDepth / kThreads;           // by each thread
  static constexpr int kResults = kTile / kSide;                       // each way, for each thread
  static constexpr int kUnrolled = kIsLarge ? kDepth : 4;
  static constexpr int kColumnRun = kWidestLoad / sizeof(T);
  // Where neighbours have neighbouring rows, a CPU loads whole vectors.
  static constexpr int kRowRun = kIsLarge ? kColumnRun : 1;
  // The padding spreads the stores of a transposed operand over the banks.
  struct alignas(kWidestLoad) Slice {
    T at[kDepth][kTile + kColumnRun];
  };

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

// Carries slices of a tile's rows to shared memory. Each thread takes a run of elements in
// whichever direction is contiguous, so loads are coalesced for both transposes.
template <class S, int kTile>
class SliceLoader {
  using Tiles = Tiling<S, kTile>;
  using T = Wide<S>;
  static constexpr int kCount = Tiles::kFetched, kDepth = Tiles::kDepth;
  using Run = Pack<S, kCount>;

 public:
  __device__ SliceLoader(const Matrix& m, Index batch, Index firstRow, Index firstDepth)
      : runsDown_(m.rowStep == 1), isConjugated_(m.isConjugated), advance_(kDepth * m.columnStep) {
    const int first = (threadIdx.y * kSide + threadIdx.x) * kCount;
    row_ = runsDown_ ? first % kTile : first / kDepth;
    depth_ = runsDown_ ? first / kTile : first % kDepth;
    const S* corner = m.start<S>(batch) + m.denseIndex(firstRow, firstDepth);
    next_ = corner + m.denseIndex(row_, depth_);
    rows_ = lesser(m.rows - firstRow, kTile);
    const uintptr_t pitch = (runsDown_ ? m.columnStep : m.rowStep) * sizeof(S);
    loadsRuns_ =
        rows_ == kTile && (reinterpret_cast<uintptr_t>(corner) | pitch) % alignof(Run) == 0;
  }

  __device__ __forceinline__ void fetch(Index depthLeft) {
    if (loadsRuns_ && depthLeft >= kDepth) {
      run_ = *reinterpret_cast<const Run*>(next_);
    } else {
      const int rows = rows_ - row_, depths = int(lesser(depthLeft, kDepth)) - depth_;
      const int count = rows <= 0 || depths <= 0 ? 0 : runsDown_ ? rows : depths;
#pragma unroll
      for (int e = 0; e < kCount; ++e) run_.element[e] = e < count ? next_[e] : S{};
    }
    next_ += advance_;
  }

  __device__ __forceinline__ void store(typename Tiles::Slice& slice) const {
    Pack<T, kCount> wide;
#pragma unroll
    for (int e = 0; e < kCount; ++e) wide.element[e] = conjugate(T(run_.element[e]), isConjugated_);
    if (runsDown_) {
      *reinterpret_cast<Pack<T, kCount>*>(&slice.at[depth_][row_]) = wide;
    } else {
#pragma unroll
      for (int e = 0; e < kCount; ++e) slice.at[depth_ + e][row_] = wide.element[e];
    }
  }

 private:
  const bool runsDown_, isConjugated_;
  const Index advance_;
  bool loadsRuns_;
  int row_, depth_, rows_;
  const S* next_;
  Run run_;
};

// c = alpha a b' + beta c. With b transposed, both operands load alike.
template <class S, int kTile, class T = Wide<S>>
__global__ __launch_bounds__(kThreads, sizeof(T) == 4 ? 2 : 1) void multiplyTiles(
    Batch batch, Factor<T> factor, Matrix a, Matrix b, Factor<T> beta, Matrix c, Split split) {
  using Tiles = Tiling<S, kTile>;
  constexpr int kResults = Tiles::kResults;
  __shared__ typename Tiles::Slice aSlices[2], bSlices[2];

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

  T sums[kResults][kResults] = {};
  Index depthLeft = split.end(a.columns) - split.first();
  if (depthLeft > 0 && factor.get() != T(0)) {
    SliceLoader<S, kTile> aLoader(a, batch, firstRow, split.first());
    SliceLoader<S, kTile> bLoader(b, batch, firstColumn, split.first());
    aLoader.fetch(depthLeft), bLoader.fetch(depthLeft);
#pragma unroll 1
    for (int turn = 0; depthLeft > 0; turn ^= 1) {
      aLoader.store(aSlices[turn]), bLoader.store(bSlices[turn]);
      __syncthreads();
      depthLeft -= Tiles::kDepth;
      aLoader.fetch(depthLeft), bLoader.fetch(depthLeft);
#pragma unroll Tiles::kUnrolled
      for (int depth = 0; depth < Tiles::kDepth; ++depth) {
        T as[kResults], bs[kResults];
        Tiles::template read<Tiles::kRowRun>(aSlices[turn].at[depth], down, as);
        Tiles::template read<Tiles::kColumnRun>(bSlices[turn].at[depth], across, bs);
#pragma unroll
        for (int j = 0; j < kResults; ++j) {
#pragma unroll
          for (int i = 0; i < kResults; ++i) sums[j][i] = multiplyAdd(as[i], bs[j], sums[j][i]);
        }
      }
    }
  }

  const T alpha = factor.get();
  const Accumulator<T, isNarrow(kTypeOf<S>)> target(c, batch, split.offset(), beta.get());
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
  return call.handle.prefersLargeTiles && lesser(c.rows, c.columns) > kSmallTile &&
         2 * tileCount(c, kLargeTile) * call.batchCount >= call.handle.multiprocessors;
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
    run<S, kSmallTile>(call, alpha, a, b, beta, c);
  });
}

}  // namespace chip::blas
