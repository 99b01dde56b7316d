// The matrix product. A block of 16 by 16 threads computes a tile of the result in registers. It
// multiplies one slice of both operands from shared memory while it fetches the next.
#include "libraries/hipblas/kernels/matrix_unit.h"
#include "libraries/hipblas/kernels/tiles.h"

namespace chip::blas {
namespace {

constexpr int kSide = 16;
constexpr int kSmall = 32, kMedium = 64, kLarge = 128;  // sides of tiles

__device__ unsigned threadInBlock() { return threadIdx.y * kSide + threadIdx.x; }

template <class S>
constexpr bool suitsFewRegisters(int tile) {
  return tile <= (std::is_same_v<Wide<S>, float> ? kMedium : kSmall);
}

// A method says which of a tile's results a thread has, and adds a slice's products to them.
template <class S, int kRowCount, int kColumnCount>
class ByThreads {
  using T = Wide<S>;
  static constexpr bool kIsLarge = kRowCount == kLarge;

 public:
  static constexpr int kRows = kRowCount, kColumns = kColumnCount;
  using Tiles = Tile<kRows, kColumns>;
  static constexpr int kDown = kRows / kSide, kAcross = kColumns / kSide;  // results of a thread
  static constexpr int kDepth = kColumns != kLarge && sizeof(T) == 4 ? 16 : 8;  // of a slice
  static constexpr int kResidentBlocks = kColumns == kSmall && kIsLarge ? 3
                                         : sizeof(T) * kDown <= 32      ? 2
                                                                        : 1;
  // Where neighbours have neighbouring rows, a CPU loads whole vectors.
  static constexpr int kRowRun = kIsLarge ? kWidestLoad / sizeof(T) : 1;
  // It spreads the stores of a transposed operand over the banks.
  static constexpr int kPadding = kWidestLoad / sizeof(T);

  // In a large tile a warp covers 8 by 4 threads in a zigzag, which halves the cost of its wide
  // shared loads.
  __device__ static int row(int i) {
    return place<kRowRun>(kIsLarge ? threadIdx.x / 2 + (threadIdx.y & 2) * 4 : threadIdx.x, i);
  }
  __device__ static int column(int j) {
    const int zigzag = threadIdx.x % 2 + (threadIdx.y & 1) * 2 + (threadIdx.y & ~3u);
    return place<kColumnRun>(kIsLarge ? zigzag : threadIdx.y, j);
  }

  __device__ __forceinline__ static void add(const T* a, const T* b, T (&sums)[kAcross][kDown]) {
#pragma unroll kUnrolled
    for (int depth = 0; depth < kDepth; ++depth) {
      T as[kDown], bs[kAcross];
      read<kRowRun>(a + depth * (kRows + kPadding) + row(0), as);
      read<kColumnRun>(b + depth * (kColumns + kPadding) + column(0), bs);
#pragma unroll
      for (int j = 0; j < kAcross; ++j) {
#pragma unroll
        for (int i = 0; i < kDown; ++i) sums[j][i] = multiplyAdd(as[i], bs[j], sums[j][i]);
      }
    }
  }

 private:
  static constexpr int kColumnRun = lesser(kWidestLoad / sizeof(T), kAcross);
  // Where registers are few, a compiler that unrolls further reads ahead until it spills.
  static constexpr int kUnrolled = !suitsFewRegisters<S>(kRows) ? kDepth : sizeof(T) <= 8 ? 2 : 1;

  // Threads own runs of rows, and of columns, in turn.
  template <int kRun>
  __device__ static int place(int thread, int result) {
    return (result / kRun * kSide + thread) * kRun + result % kRun;
  }

  template <int kRun, int kCount>
  __device__ __forceinline__ static void read(const T* own, T (&values)[kCount]) {
#pragma unroll
    for (int first = 0; first < kCount; first += kRun) {
      const auto run = *reinterpret_cast<const Pack<T, kRun>*>(own + first * kSide);
#pragma unroll
      for (int e = 0; e < kRun; ++e) values[first + e] = run.element[e];
    }
  }
};

// For doubles. Each warp has a rectangle of the tile.
template <int kRowCount, int kColumnCount>
class ByMatrixUnit {
  static constexpr int kWarpsAcross = kRowCount > kColumnCount ? 2 : 4;
  static constexpr int kWarpsDown = kThreads / kLanes / kWarpsAcross;
  static constexpr int kWarpRows = kRowCount / kWarpsDown,
                       kWarpColumns = kColumnCount / kWarpsAcross;

 public:
  static constexpr int kRows = kRowCount, kColumns = kColumnCount;
  using Tiles = Tile<kRows, kColumns>;
  static constexpr int kDown = kWarpRows / 4, kAcross = kWarpColumns / 8;
  static constexpr int kDepth = kRows == kLarge && kColumns == kMedium ? 8 : 16;
  static constexpr int kResidentBlocks = 2;
  static constexpr int kRowRun = 2;
  static constexpr int kPadding = 4;  // so that four depths of four rows fill the banks

  __device__ static int row(int i) { return top() + i / 2 * 8 + lane() % 4 * 2 + i % 2; }
  __device__ static int column(int j) {
    return threadInBlock() / kLanes / kWarpsDown * kWarpColumns + j * 8 + lane() / 4;
  }

  __device__ __forceinline__ static void add(const double* a, const double* b,
                                             double (&sums)[kAcross][kDown]) {
#pragma unroll
    for (int first = 0; first < kDepth; first += 4) {
      const double* as = a + (first + lane() % 4) * (kRows + kPadding) + top() + lane() / 4;
      const double* bs = b + (first + lane() % 4) * (kColumns + kPadding) + column(0);
      double rows[kDown / 2], columns[kAcross];
#pragma unroll
      for (int i = 0; i < kDown / 2; ++i) rows[i] = as[i * 8];
#pragma unroll
      for (int j = 0; j < kAcross; ++j) columns[j] = bs[j * 8];
#pragma unroll
      for (int j = 0; j < kAcross; j += 2) {
#pragma unroll
        for (int i = 0; i < kDown; i += 2) {
          double *low = sums[j] + i, *high = sums[j + 1] + i;
          const auto four = matrix_unit::addProducts(rows[i / 2], columns[j], columns[j + 1],
                                                     {low[0], low[1], high[0], high[1]});
          low[0] = four.of[0], low[1] = four.of[1], high[0] = four.of[2], high[1] = four.of[3];
        }
      }
    }
  }

 private:
  __device__ static unsigned lane() { return threadInBlock() % kLanes; }
  __device__ static unsigned top() { return threadInBlock() / kLanes % kWarpsDown * kWarpRows; }
};

// Carries slices of a tile's rows to shared memory. Neighbouring threads take neighbouring elements
// in whichever direction is contiguous. Transposes, edges and alignment then differ only in steps
// and masks, and leave the main loop without a branch.
template <class S, int kTile, int kDepth, int kPitch>
class SliceLoader {
  using T = Wide<S>;
  static constexpr int kCount = kTile * kDepth / kThreads;

 public:
  __device__ __forceinline__ SliceLoader(const Matrix& m, Index batch, Index firstRow,
                                         Index firstDepth, int lastDepths)
      : isConjugated_(m.isConjugated), sliceStep_(kDepth * m.columnStep) {
    const bool runsDown = m.rowStep == 1;
    const unsigned thread = threadInBlock();
    const int row = runsDown ? thread % kTile : thread / kDepth;
    const int depth = runsDown ? thread / kTile : thread % kDepth;
    const int rowJump = runsDown ? 0 : kThreads / kDepth,
              depthJump = runsDown ? kThreads / kTile : 0;
    next_ = m.start<S>(batch) + m.denseIndex(firstRow + row, firstDepth + depth);
    jump_ = m.denseIndex(rowJump, depthJump);
    place_ = depth * kPitch + row;
    placeJump_ = depthJump * kPitch + rowJump;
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

template <class Method, class S, class T>
__device__ __forceinline__ void addResults(const Accumulator<S>& target,
                                           typename Method::Tiles tile, T alpha,
                                           T (&sums)[Method::kAcross][Method::kDown]) {
  constexpr int kRun = Method::kRowRun, kDown = Method::kDown, kAcross = Method::kAcross;
  if (kRun > 1 && target.template takesRuns<kRun>(tile.firstRow, tile.firstColumn, Method::kRows,
                                                  Method::kColumns)) {
#pragma unroll
    for (int j = 0; j < kAcross; ++j) {
#pragma unroll
      for (int i = 0; i < kDown; i += kRun) {
        Pack<T, kRun> run;
#pragma unroll
        for (int e = 0; e < kRun; ++e) run.element[e] = scaled(alpha, sums[j][i + e]);
        target.addRun(tile.firstRow + Method::row(i), tile.firstColumn + Method::column(j), run);
      }
    }
    return;
  }
  // Shifting the columns along keeps them in registers without unrolling this loop.
#pragma unroll 1
  for (int j = 0; j < kAcross; ++j) {
#pragma unroll
    for (int i = 0; i < kDown; ++i) {
      target.add(tile.firstRow + Method::row(i), tile.firstColumn + Method::column(j),
                 scaled(alpha, sums[0][i]));
#pragma unroll
      for (int later = 1; later < kAcross; ++later) sums[later - 1][i] = sums[later][i];
    }
  }
}

template <class S, class Method, class T = Wide<S>>
__global__ __launch_bounds__(roomForBlocks(Method::kResidentBlocks)) void multiplyTiles(
    Batch batch, Factor<T> factor, Matrix a, Matrix b, Factor<T> beta, Matrix c, Split split) {
  constexpr int kDepth = Method::kDepth;
  constexpr int kAPitch = Method::kRows + Method::kPadding;
  constexpr int kBPitch = Method::kColumns + Method::kPadding;
  __shared__ __align__(kWidestLoad) T slices[2][kDepth * (kAPitch + kBPitch)];

  const typename Method::Tiles tile(c);
  if (tile.liesOutside(c)) return;
  const T alpha = factor.get();
  T sums[Method::kAcross][Method::kDown] = {};
  const Index depths = split.end(a.columns) - split.first();
  if ((depths > 0) & (alpha != T(0))) {
    int slicesLeft = divideUp(depths, kDepth);
    const int lastDepths = (depths - 1) % kDepth + 1;
    SliceLoader<S, Method::kRows, kDepth, kAPitch> aLoader(a, batch, tile.firstRow, split.first(),
                                                           lastDepths);
    SliceLoader<S, Method::kColumns, kDepth, kBPitch> bLoader(b, batch, tile.firstColumn,
                                                              split.first(), lastDepths);
    aLoader.fetch(slicesLeft), bLoader.fetch(slicesLeft);
#pragma unroll 1
    while (slicesLeft-- > 0) {
      T *aSlice = slices[slicesLeft & 1], *bSlice = aSlice + kDepth * kAPitch;
      aLoader.store(aSlice), bLoader.store(bSlice);
      __syncthreads();
      aLoader.fetch(slicesLeft), bLoader.fetch(slicesLeft);
      Method::add(aSlice, bSlice, sums);
    }
  }
  addResults<Method>(Accumulator<S>(c, batch, split.offset(), beta.get()), tile, alpha, sums);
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
  if (call.handle.usesMatrixUnit && isNarrow(a.type()) && a.columns < kLongestNarrowSum) {
    return multiplyNarrow(call, alpha, a, b, beta, c);
  }
  withType<__half, hip_bfloat16, int8_t>(a.type(), [&]<class S>(S) {
    const auto runAs = [&]<class Method>(Method, const Matrix& left, const Matrix& right,
                                         const Matrix& result) {
      launchOverTiles<typename Method::Tiles>(call, multiplyTiles<S, Method>, dim3(kSide, kSide),
                                              Method::kResidentBlocks, alpha, left, right, beta,
                                              result);
    };
    const auto run = [&](auto method) { runAs(method, a, b, c); };
    const auto runNarrow = [&](auto method) {
      if (c.rows > c.columns) return run(method);
      runAs(method, b.transposed(), a.transposed(), c.transposed());
    };
    const bool hasManyRegisters = call.handle.registers == Registers::many;
    const bool isLarge = hasManyRegisters && fillsDevice<Tile<kLarge, kLarge>>(call, c);
    const bool isOblong = hasManyRegisters && fillsDevice<Tile<kLarge, kMedium>>(call, c);
    const bool isSkinny = hasManyRegisters && lesser(c.rows, c.columns) <= kSmall &&
                          greater(c.rows, c.columns) > kMedium;
    const bool isSmall = greater(c.rows, c.columns) <= kSmall;
    if constexpr (std::is_same_v<S, double>) {
      if (call.handle.usesMatrixUnit && !isSmall) {
        if (isSkinny) return runNarrow(ByMatrixUnit<kLarge, kSmall>{});
        if (isOblong) return run(ByMatrixUnit<kLarge, kMedium>{});
        return run(ByMatrixUnit<kMedium, kMedium>{});
      }
    }
    if constexpr (std::is_same_v<S, float>) {
      if (isSkinny) return runNarrow(ByThreads<S, kLarge, kSmall>{});
      if (isOblong && !isLarge) return run(ByThreads<S, kLarge, kMedium>{});
    }
    if constexpr (std::is_floating_point_v<Wide<S>>) {
      if (isLarge) return run(ByThreads<S, kLarge, kLarge>{});
    }
    const bool wouldSpill =
        call.handle.registers == Registers::few && !suitsFewRegisters<S>(kMedium);
    if (wouldSpill || isSmall) return run(ByThreads<S, kSmall, kSmall>{});
    run(ByThreads<S, kMedium, kMedium>{});
  });
}

}  // namespace chip::blas
