// Level 1's reductions. A long vector is split over blocks, whose sums a second launch adds in a
// fixed order, so that results are reproducible.
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

constexpr int kPerThread = 8;
constexpr Index kChunk = kThreads * kPerThread;
// Up to this length, a second launch would cost more than it saves.
constexpr Index kLongestForOneBlock = 4 * kChunk;

// Each reduction has a Sum, of which zeros are the identity.
template <class T>
struct Dot {
  using Sum = T;
  bool conjugatesX;
  __device__ Sum term(T x, T y, Index) const { return conjugate(x, conjugatesX) * y; }
  __device__ static T finish(Sum sum) { return sum; }
};

template <class T>
struct Magnitudes {
  using Sum = Real<T>;
  __device__ Sum term(T x, T, Index) const { return sumOfMagnitudes(x); }
  __device__ static Sum finish(Sum sum) { return sum; }
};

template <class T>
struct Norm {
  using Sum = Squares<Real<T>>;
  __device__ Sum term(T x, T, Index) const { return Sum::of(x); }
  __device__ static Real<T> finish(Sum sum) { return sum.root(); }
};

template <class T>
struct Extreme {
  using R = Real<T>;
  using Sum = Candidate<R>;
  R sign;
  __device__ Sum term(T x, T, Index i) const {
    // As in the reference's loop, a NaN wins only from the first place.
    constexpr R kInfinity = std::numeric_limits<R>::infinity();
    const R score = sign * sumOfMagnitudes(x);
    return {std::isnan(score) ? (i == 0 ? kInfinity : -kInfinity) : score, i + 1};
  }
  __device__ static Index finish(Sum sum) { return sum.place; }
};

template <class Reduction>
__device__ void storeResult(const Operand& results, Index batch, typename Reduction::Sum sum) {
  void* data = const_cast<void*>(results.data);
  const auto result = Reduction::finish(sum);
  if constexpr (std::is_integral_v<decltype(result)>) {
    if (results.type == Type::i32) return storeAs(data, Type::i32, batch, int32_t(result));
  }
  storeAs(data, results.type, batch, result);
}

template <class S, class Reduction, class Sum = typename Reduction::Sum>
__global__ __launch_bounds__(kThreads) void reduceVectors(Batch batch, Matrix x, Matrix y,
                                                          Reduction reduction, Sum* parts,
                                                          Operand results) {
  using T = Wide<S>;
  const S *xs = x.start<S>(batch), *ys = y.start<S>(batch);
  Sum sum{};
  for (Index start = blockIdx.x * kChunk; start < x.rows; start += gridDim.x * kChunk) {
    const Index first = start + threadIdx.x;
    if (start + kChunk <= x.rows && x.rowStep == 1 && y.rowStep == 1) {
#pragma unroll
      for (int e = 0; e < kPerThread; ++e) {
        const Index i = first + e * kThreads;
        sum = sum + reduction.term(T(xs[i]), T(ys[i]), i);
      }
    } else {
#pragma unroll 1
      for (Index i = first; i < lesser(start + kChunk, x.rows); i += kThreads) {
        sum = sum + reduction.term(T(xs[i * x.rowStep]), T(ys[i * y.rowStep]), i);
      }
    }
  }
  sum = sumOverBlock(sum);
  if (threadIdx.x != 0) return;
  if (gridDim.x == 1) return storeResult<Reduction>(results, batch, sum);
  parts[Index{batch} * gridDim.x + blockIdx.x] = sum;
}

template <class Reduction, class Sum = typename Reduction::Sum>
__global__ __launch_bounds__(kThreads) void reduceParts(Batch batch, const Sum* parts, int count,
                                                        Operand results) {
  Sum sum{};
  for (int i = threadIdx.x; i < count; i += kThreads) sum = sum + parts[Index{batch} * count + i];
  sum = sumOverBlock(sum);
  if (threadIdx.x == 0) storeResult<Reduction>(results, batch, sum);
}

template <class S, class Reduction>
void run(const Call& call, const Matrix& x, const Matrix& y, Reduction reduction,
         const Operand& results) {
  using Sum = typename Reduction::Sum;
  const Index room = divideUp(call.handle.residentThreads, kThreads * call.batchCount);
  const Index blocks = x.rows <= kLongestForOneBlock ? 1 : lesser(divideUp(x.rows, kChunk), room);
  const Scratch parts(call, Type::i8, sizeof(Sum), blocks > 1 ? blocks : 0);
  launch(call, reduceVectors<S, Reduction>, {blocks}, kThreads, x, y, reduction, parts.data<Sum>(),
         results);
  if (blocks == 1) return;
  launch(call, reduceParts<Reduction>, {}, kThreads, parts.data<Sum>(), blocks, results);
}

}  // namespace

void dotProduct(const Call& call, const Matrix& x, const Matrix& y, const Operand& results) {
  withType<__half, hip_bfloat16>(
      x.type(), [&]<class S>(S) { run<S>(call, x, y, Dot<Wide<S>>{x.isConjugated}, results); });
}

void magnitudeSum(const Call& call, const Matrix& x, const Operand& results) {
  withType(x.type(), [&]<class S>(S) { run<S>(call, x, x, Magnitudes<S>{}, results); });
}

void euclideanNorm(const Call& call, const Matrix& x, const Operand& results) {
  withType<__half, hip_bfloat16>(x.type(),
                                 [&]<class S>(S) { run<S>(call, x, x, Norm<Wide<S>>{}, results); });
}

void findExtreme(const Call& call, const Matrix& x, bool isLargest, const Operand& results) {
  withType(x.type(), [&]<class S>(S) {
    run<S>(call, x, x, Extreme<S>{Real<S>(isLargest ? 1 : -1)}, results);
  });
}

}  // namespace chip::blas
