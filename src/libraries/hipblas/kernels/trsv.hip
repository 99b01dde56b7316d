// A triangular solve for one column. Each block solves for 32 unknowns, as the blocks before it
// publish theirs. So the time is that of a chain of messages, and all else is kept out of that.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

constexpr int kWarps = kThreads / kLanes, kColumnsPerWarp = kLanes / kWarps;

// Each word of the value has its own flag, so neither side needs a fence.
template <class T>
class Mailbox {
 public:
  __device__ __forceinline__ void post(T value) {
    const auto words = __builtin_bit_cast(Words, value);
#pragma unroll
    for (int i = 0; i < kWords; ++i) {
      __hip_atomic_store(slots_ + i, kFull | words.element[i], __ATOMIC_RELAXED,
                         __HIP_MEMORY_SCOPE_AGENT);
    }
  }

  __device__ __forceinline__ T await() {
    Words words;
    for (uint64_t flags = 0; flags == 0;) {
      flags = kFull;
#pragma unroll
      for (int i = 0; i < kWords; ++i) {
        const uint64_t slot =
            __hip_atomic_load(slots_ + i, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
        words.element[i] = slot;
        flags &= slot;
      }
    }
    return __builtin_bit_cast(T, words);
  }

 private:
  static constexpr int kWords = sizeof(T) / sizeof(unsigned);
  static constexpr uint64_t kFull = uint64_t{1} << 32;
  using Words = Pack<unsigned, kWords>;
  uint64_t slots_[kWords];
};

// Rows and columns are numbered in the order of solving. `mail` starts as zeros, with a counter and
// then a mailbox for each row.
template <class T>
__global__ __launch_bounds__(kThreads) void solveInTurn(Batch batch, Matrix a, Matrix x,
                                                        Matrix mail) {
  __shared__ T sums[kWarps][kLanes], square[kLanes][kLanes];
  __shared__ unsigned ticket;
  uint64_t* const counter = mail.start<uint64_t>(batch);
  Mailbox<T>* const boxes = reinterpret_cast<Mailbox<T>*>(counter + 1);
  // Blocks take their rows by ticket, so they wait only for blocks that have started.
  if (threadIdx.x == 0) ticket = atomicAdd(reinterpret_cast<unsigned*>(counter), 1u);
  __syncthreads();

  const int lane = threadIdx.x % kLanes, warp = threadIdx.x / kLanes;
  const Index top = Index{ticket} * kLanes, row = top + lane, reach = a.below + a.above;
  const Elements<T> as(a, batch), xs(x, batch);
  const auto placeOf = [&](Index step) { return a.above == 0 ? step : a.rows - 1 - step; };
  const auto isCoupled = [&](Index column) -> bool {
    return (row < a.rows) & (column < row) & (row - column <= reach);
  };
  const auto element = [&](Index column) {
    return conjugate(as.data[a.index(placeOf(row), placeOf(column))], a.isConjugated);
  };

  const T pivot = row < a.rows && !a.hasUnitDiagonal ? element(row) : T(1);
  // Reciprocals take the divisions out of the chain, unless one overflows or vanishes.
  const T inverse = T(1) / pivot;
  const bool isInvertible = __all(__builtin_isnormal(sumOfMagnitudes(inverse)));
  T values[kColumnsPerWarp];
  const auto fetch = [&](Index left) {
#pragma unroll
    for (int e = 0; e < kColumnsPerWarp; ++e) {
      const Index column = left + warp * kColumnsPerWarp + e;
      values[e] = isCoupled(column) ? element(column) : T(0);
    }
  };
  fetch(top);
#pragma unroll
  for (int e = 0; e < kColumnsPerWarp; ++e) square[warp * kColumnsPerWarp + e][lane] = values[e];
  T sum = warp == 0 && row < a.rows ? xs(placeOf(row)) : T(0);

#pragma unroll 1
  for (Index left = greater(top - reach, 0) / kLanes * kLanes; left < top; left += kLanes) {
    fetch(left);
    const Index first = left + warp * kColumnsPerWarp;
    const T solved = boxes[first + lane % kColumnsPerWarp].await();
#pragma unroll
    for (int e = 0; e < kColumnsPerWarp; ++e) {
      const T rest = multiplyAdd(-values[e], shuffle(solved, e), sum);
      sum = isCoupled(first + e) ? rest : sum;
    }
  }
  sums[warp][lane] = sum;
  __syncthreads();
  if (warp != 0) return;

#pragma unroll
  for (int w = 1; w < kWarps; ++w) sum = sum + sums[w][lane];
  const int nearest = lesser(reach, lane);
  const auto step = [&](int j, T unknown) {
    const T rest = multiplyAdd(-square[j][lane], shuffle(unknown, j), sum);
    sum = j < lane && lane - j <= nearest ? rest : sum;
  };
  if (isInvertible) {
#pragma unroll
    for (int j = 0; j < kLanes - 1; ++j) step(j, scaled(inverse, sum));
    sum = scaled(inverse, sum);
  } else {
#pragma unroll 1
    for (int j = 0; j < kLanes - 1; ++j) step(j, sum / pivot);
    sum = sum / pivot;
  }
  if (row >= a.rows) return;
  boxes[row].post(sum);
  xs(placeOf(row)) = sum;
}

}  // namespace

void solveForVector(const Call& call, const Matrix& a, const Matrix& x) {
  withType(x.type(), [&]<class T>(T) {
    const Scratch mail(call, Type::i64, 1 + a.rows * sizeof(Mailbox<T>) / sizeof(uint64_t), 1);
    check(hipMemsetAsync(mail.data<uint64_t>(), 0, mail.rows * call.batchCount * sizeof(uint64_t),
                         call.handle.stream));
    launch(call, solveInTurn<T>, {divideUp(a.rows, kLanes)}, kThreads, a, x, mail);
  });
}

}  // namespace chip::blas
