// The product of half or bfloat16 matrices on a matrix unit. That is so fast that several slices of
// the operands must be on their way to shared memory at once, without passing through registers.
#include "libraries/hipblas/kernels/matrix_unit.h"
#include "libraries/hipblas/kernels/tiles.h"

namespace chip::blas {
namespace {

using namespace matrix_unit;

constexpr int kDepth = 32;  // of a slice
constexpr int kStages = 4;
constexpr int kSquare = 16;  // loadTiles reads this many rows, to this depth
constexpr int kChunk = 8;

// Each warp has 64 by 64 results, or a quarter of a smaller tile.
template <int kRowCount, int kColumnCount, int kResident>
struct Shape {
  static constexpr int kRows = kRowCount, kColumns = kColumnCount, kResidentBlocks = kResident;
  static constexpr int kWarpRows = lesser(kRows / 2, 64), kWarpColumns = lesser(kColumns / 2, 64);
  static constexpr int kWarpsDown = kRows / kWarpRows;
  static constexpr int kThreadCount = kWarpsDown * (kColumns / kWarpColumns) * kLanes;
  using Tiles = Tile<kRows, kColumns>;
};
using Large = Shape<256, 128, 1>;  // 96 KiB of shared memory, which all with a matrix unit have
using Small = Shape<64, 64, 4>;

// Slices of a tile's rows. Shared memory has them in lines that run as they do in the matrix.
template <int kRows, bool kRunsDown, int kThreadCount>
class Slices {
  static constexpr int kLength = kRunsDown ? kRows : kDepth, kLines = kRunsDown ? kDepth : kRows;
  static constexpr int kLineChunks = kLength / kChunk, kLinesAtOnce = kThreadCount / kLineChunks;

 public:
  static constexpr int kChunks = kLines * kLineChunks;

  __device__ __forceinline__ Slices(const Matrix& m, Index batch, Index firstRow, Index firstDepth)
      : lineStep_(kRunsDown ? m.columnStep : m.rowStep), rows_(lesser(m.rows - firstRow, kRows)) {
    next_ = m.start<uint16_t>(batch) + m.denseIndex(firstRow, firstDepth);
    isAligned = (reinterpret_cast<uintptr_t>(next_) | 2 * lineStep_) % sizeof(Chunk) == 0;
    next_ += ownLine() * lineStep_ + ownChunk() * kChunk;
  }

  // Past the last depth it gives zeros. What an aligned chunk has past the last row does no harm.
  // The caller may know that the slice `isPlain`: whole, and aligned.
  __device__ __forceinline__ void fetch(Chunk* slice, int depths, bool isPlain) {
    const int length = (kRunsDown ? rows_ : depths) - int(ownChunk()) * kChunk;
    const int lines = length <= 0 ? 0 : (kRunsDown ? depths : rows_) - int(ownLine());
    Chunk* const first = slice + placeOf(ownLine(), ownChunk());
    if (isPlain || (isAligned && (kRunsDown || depths % kChunk == 0))) {
#pragma unroll
      for (int line = 0; line < kLines; line += kLinesAtOnce) {
        startCopy(first + line * kLineChunks,
                  reinterpret_cast<const Chunk*>(next_ + line * lineStep_), line < lines);
      }
    } else {
#pragma unroll 1
      for (int line = 0; line < kLines; line += kLinesAtOnce)
        first[line * kLineChunks] = gather(next_ + line * lineStep_, line < lines ? length : 0);
    }
    next_ += kRunsDown ? kDepth * lineStep_ : kDepth;
  }

  // The first and the last 8 rows of a square to half its depth, and then to the rest.
  __device__ __forceinline__ static Chunk read(const Chunk* slice, unsigned row, unsigned depth) {
    const unsigned lane = threadIdx.x % kLanes, isLow = lane / 8 % 2, isDeep = lane / 16;
    const unsigned own = kRunsDown ? placeOf(isDeep * 8 + lane % 8, row / kChunk + isLow)
                                   : placeOf(isLow * 8 + lane % 8, depth / kChunk + isDeep);
    return loadTiles<kRunsDown>(slice + (kRunsDown ? depth : row) * kLineChunks, own);
  }

  bool isAligned;

 private:
  __device__ static unsigned ownLine() { return threadIdx.x / kLineChunks; }
  __device__ static unsigned ownChunk() { return threadIdx.x % kLineChunks; }

  // Swizzled, so that the same chunk of eight lines is in different banks.
  __device__ static unsigned placeOf(unsigned line, unsigned chunk) {
    static_assert(kLinesAtOnce % 8 == 0);
    return line * kLineChunks + (chunk ^ (kRunsDown ? line % 8 : line / 2 % 4));
  }

  __device__ __forceinline__ static Chunk gather(const uint16_t* first, int count) {
    const unsigned mask = (1u << min(count, kChunk)) - 1;
    Chunk chunk{};
#pragma unroll
    for (int e = 0; e < kChunk; ++e)
      chunk.element[e / 2] |= (mask >> e & 1 ? unsigned{first[e]} : 0) << e % 2 * 16;
    return chunk;
  }

  const Index lineStep_;
  const int rows_;
  const uint16_t* next_;
};

// A warp passes 16 columns of its sums through shared memory, so that it writes whole lines.
template <int kRows, class S>
__device__ __forceinline__ void addColumns(const Accumulator<S>& target, Index row, Index column,
                                           float alpha, const Sums<float> (&sums)[kRows / 8],
                                           Chunk* shared) {
  constexpr int kRun = 4, kPitch = kRows + 8;
  const unsigned lane = threadIdx.x % kLanes;
  float* const own = reinterpret_cast<float*>(shared) + threadIdx.x / kLanes * kSquare * kPitch;
  __syncthreads();
#pragma unroll
  for (int i = 0; i < kRows / 4; ++i) {
    const float* pair = sums[i / 2].of + i % 2 * 2;
    *reinterpret_cast<Pack<float, 2>*>(own + (i % 2 * 8 + lane / 4) * kPitch + i / 2 * 8 +
                                       lane % 4 * 2) = {alpha * pair[0], alpha * pair[1]};
  }
  __syncthreads();
  if (target.template takesRuns<kRun>(row, column, kRows, kSquare)) {
#pragma unroll 2
    for (unsigned done = 0; done < kSquare; done += kLanes * kRun / kRows) {
      const unsigned i = lane * kRun % kRows, j = done + lane * kRun / kRows;
      target.addRun(row + i, column + j,
                    *reinterpret_cast<const Pack<float, kRun>*>(own + j * kPitch + i));
    }
    return;
  }
#pragma unroll 1
  for (unsigned done = 0; done < kRows * kSquare; done += kLanes) {
    const unsigned i = (done + lane) % kRows, j = (done + lane) / kRows;
    target.add(row + i, column + j, own[j * kPitch + i]);
  }
}

template <class S, class Form, bool kARunsDown, bool kBRunsDown>
__global__ __launch_bounds__(Form::kThreadCount* Form::kResidentBlocks) void multiplyNarrowTiles(
    Batch batch, Factor<float> factor, Matrix a, Matrix b, Factor<float> beta, Matrix c,
    Split split) {
  using ASlices = Slices<Form::kRows, kARunsDown, Form::kThreadCount>;
  using BSlices = Slices<Form::kColumns, kBRunsDown, Form::kThreadCount>;
  constexpr int kStageChunks = ASlices::kChunks + BSlices::kChunks;
  constexpr int kDown = Form::kWarpRows / kSquare, kAcross = Form::kWarpColumns / kSquare;
  __shared__ Chunk stages[kStages * kStageChunks];

  const typename Form::Tiles tile(c);
  if (tile.liesOutside(c)) return;
  const unsigned warp = threadIdx.x / kLanes;
  const unsigned row = warp % Form::kWarpsDown * Form::kWarpRows;
  const unsigned column = warp / Form::kWarpsDown * Form::kWarpColumns;

  Sums<float> sums[kAcross][2 * kDown] = {};
  struct Squares {
    Chunk ofA[kDown], ofB[kAcross];
  };
  const auto read = [&](unsigned stage, unsigned depth) __attribute__((always_inline)) {
    Squares squares;
#pragma unroll
    for (int i = 0; i < kDown; ++i)
      squares.ofA[i] = ASlices::read(stages + stage, row + i * kSquare, depth);
#pragma unroll
    for (int j = 0; j < kAcross; ++j)
      squares.ofB[j] =
          BSlices::read(stages + stage + ASlices::kChunks, column + j * kSquare, depth);
    return squares;
  };
  const auto addAll = [&](const Squares& squares) __attribute__((always_inline)) {
#pragma unroll
    for (int j = 0; j < kAcross; ++j) {
#pragma unroll
      for (int i = 0; i < 2 * kDown; ++i) {
        const unsigned* rows = squares.ofA[i / 2].element + i % 2;
        sums[j][i] = addProducts<S>(rows[0], rows[2], squares.ofB[j], sums[j][i]);
      }
    }
  };

  const float alpha = factor.get();
  int depthsLeft = split.end(a.columns) - split.first();  // to fetch
  if ((depthsLeft > 0) & (alpha != 0)) {
    ASlices as(a, batch, tile.firstRow, split.first());
    BSlices bs(b, batch, tile.firstColumn, split.first());
    unsigned stage = 0;
    const auto fetch = [&](unsigned into, bool isPlain) __attribute__((always_inline)) {
      const int depths = isPlain ? kDepth : max(min(depthsLeft, kDepth), 0);
      as.fetch(stages + into, depths, isPlain);
      bs.fetch(stages + into + ASlices::kChunks, depths, isPlain);
      depthsLeft -= kDepth;
    };
#pragma unroll 1
    for (int ahead = 0; ahead < kStages; ++ahead) {
      fetch(ahead * kStageChunks, false);
      awaitCopies<kStages - 1>();
    }
    __syncthreads();
    Squares next = read(0, 0);
    const auto addSlice = [&](bool isPlain) __attribute__((always_inline)) {
      const Squares last = read(stage, kSquare);
      addAll(next);
      // Once all have read this stage it is refilled, while the matrix unit is still busy.
      const unsigned used = stage;
      stage = stage == (kStages - 1) * kStageChunks ? 0 : stage + kStageChunks;
      awaitCopies<kStages - 2>();
      __syncthreads();
      next = read(stage, 0);
      fetch(used, isPlain);
      addAll(last);
    };
    // Without a branch in the loop, the copies can start between the products.
    if (as.isAligned && bs.isAligned) {
#pragma unroll 1
      while (depthsLeft >= kDepth) addSlice(true);
    }
#pragma unroll 1
    while (depthsLeft > -kStages * kDepth) addSlice(false);
    awaitCopies<0>();
  }

  const Accumulator<S> target(c, batch, split.offset(), beta.get());
#pragma unroll
  for (int j = 0; j < kAcross; ++j) {
    addColumns<Form::kWarpRows>(target, tile.firstRow + row,
                                tile.firstColumn + column + j * kSquare, alpha, sums[j], stages);
  }
}

template <class S, class Form>
void run(const Call& call, Scalar alpha, const Matrix& a, const Matrix& b, Scalar beta,
         const Matrix& c) {
  const auto kernel = a.rowStep == 1 ? b.columnStep == 1 ? multiplyNarrowTiles<S, Form, true, true>
                                                         : multiplyNarrowTiles<S, Form, true, false>
                      : b.columnStep == 1 ? multiplyNarrowTiles<S, Form, false, true>
                                          : multiplyNarrowTiles<S, Form, false, false>;
  launchOverTiles<typename Form::Tiles>(call, kernel, Form::kThreadCount, Form::kResidentBlocks,
                                        alpha, a, b, beta, c);
}

// Calls use(m), or use(a copy of m) if its lines are known to be misaligned and are read often.
template <class Use>
void withAligned(const Call& call, const Matrix& m, Index reads, Use use) {
  constexpr Index kFewestReads = 256;
  const bool runsDown = m.rowStep == 1;
  const Matrix lines = runsDown ? m : m.transposed();
  const Index start = m.memory.isArray ? 0 : reinterpret_cast<intptr_t>(m.memory.data) / 2;
  const Index steps = (start + m.offset) | lines.columnStep | m.memory.stride;
  if (steps % kChunk == 0 || reads < kFewestReads || m.isEmpty()) return use(m);
  const Scratch padded(call, m.type(), divideUp(lines.rows, kChunk) * kChunk, lines.columns);
  const Matrix copy = padded.rowRange(0, lines.rows);
  copyMatrix(call, lines, copy);
  use(runsDown ? copy : copy.transposed());
}

}  // namespace

void multiplyNarrow(const Call& call, Scalar alpha, const Matrix& a, const Matrix& b, Scalar beta,
                    const Matrix& c) {
  // No other block runs while a large one starts and ends, so its sums must be long.
  const bool isLarge = fillsDevice<Large::Tiles>(call, c) && a.columns > kStages * kDepth;
  const bool isUsed = !alpha.is(0);
  withAligned(call, a, isUsed * c.columns, [&](const Matrix& as) {
    withAligned(call, b, isUsed * c.rows, [&](const Matrix& bs) {
      withOneOf<__half, hip_bfloat16>(a.type(), [&]<class S>(S) {
        (isLarge ? run<S, Large> : run<S, Small>)(call, alpha, as, bs, beta, c);
      });
    });
  });
}

}  // namespace chip::blas
