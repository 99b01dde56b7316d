// Level 1 takes a negative length or batch count as an empty one.
#include <cstring>

#include "libraries/hipblas/cpu/fortran_call.h"
#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/routines/routines.h"

namespace chip::blas {
namespace {

using fortran::vector;

bool isEmpty(const Call& call, Index n) { return n <= 0 || call.batchCount <= 0; }

// Has compute(results) leave its results on the device, and waits for them if the host wants them.
template <class Compute>
void reduce(const Call& call, FortranCall&& routine, Index n, In x, In y, Out result,
            Compute compute) {
  if (call.batchCount <= 0) return;
  requireData(result);
  void* destination = const_cast<void*>(result.data);
  const size_t bytes = call.batchCount * sizeOf(result.type);
  const Handle& handle = call.handle;
  if (n <= 0) {
    if (handle.scalarsAreOnDevice)
      return check(hipMemsetAsync(destination, 0, bytes, handle.stream));
    std::memset(destination, 0, bytes);
    return;
  }
  requireData(x, y);
  // A caller that will wait loses nothing by doing the work itself.
  const double cost = handle.scalarsAreOnDevice ? n : 0;
  if (!routine.with(fortran::Result{result}).tryOn(call, cost)) {
    if (handle.scalarsAreOnDevice) return compute(result);
    const Scratch staged(call, result.type, 1, 1);
    compute(staged.memory);
    check(hipMemcpyAsync(destination, dataOf(staged), bytes, hipMemcpyDeviceToHost, handle.stream));
  }
  if (!handle.scalarsAreOnDevice) check(hipStreamSynchronize(handle.stream));
}

// A reduction of one vector is zero unless its increment is positive.
template <class Compute>
void reduceOne(const Call& call, const char* name, Index n, In x, Out result, Compute compute) {
  reduce(call, {name, n, vector(x, n)}, x.step > 0 ? n : 0, x, x, result,
         [&](Out results) { compute(call, columnVector(x, n), results); });
}

void findIndex(const Call& call, Index n, In x, bool isLargest, Out result) {
  reduceOne(call, isLargest ? "i?amax" : "i?amin", n, x, result,
            [&](const Call&, const Matrix& vector, Out results) {
              findExtreme(call, vector, isLargest, results);
            });
}

void reducePair(const Call& call, const Matrix& x, In y, Out result) {
  const Index n = x.rows;
  const char* name = !isComplex(y.type) ? "?dot" : x.isConjugated ? "?dotc" : "?dotu";
  reduce(call, {name, n, vector(x.memory, n), vector(y, n)}, n, x.memory, y, result,
         [&](Out results) { dotProduct(call, x, columnVector(y, n), results); });
}

// OpenBLAS scales by a real factor as by a complex one, which spreads an infinite part as a NaN.
// So it is given the parts as one real vector, where they make one.
FortranCall scaling(Index n, const Scalar& factor, Type factorType, Out x) {
  if (!isComplex(x.type) || isComplex(factorType)) return {"?scal", n, factor, vector(x, n)};
  if (x.step != 1) return {nullptr};
  return {"?scal", 2 * n, factor,
          vector({x.data, realOf(x.type), x.isArray, 1, 2 * x.stride}, 2 * n)};
}

}  // namespace

void axpy(const Call& call, Index n, In alpha, In x, Out y) {
  if (isEmpty(call, n)) return;
  const Scalar factor = call.scalar(alpha);
  if (factor.is(0)) return;
  requireData(x, y);
  if (FortranCall("?axpy", n, factor, vector(x, n), vector(y, n)).tryOn(call, n)) return;
  addScaledVector(call, factor, columnVector(x, n), columnVector(y, n));
}

void scal(const Call& call, Index n, In alpha, Out x) {
  if (isEmpty(call, n) || x.step <= 0) return;
  const Scalar factor = call.scalar(alpha);
  if (factor.is(1)) return;
  requireData(x);
  if (scaling(n, factor, alpha.type, x).tryOn(call, n)) return;
  scaleVector(call, factor, columnVector(x, n));
}

void copy(const Call& call, Index n, In x, Out y) {
  if (isEmpty(call, n)) return;
  requireData(x, y);
  if (FortranCall("?copy", n, vector(x, n), vector(y, n)).tryOn(call, n)) return;
  copyVector(call, columnVector(x, n), columnVector(y, n));
}

void swap(const Call& call, Index n, Out x, Out y) {
  if (isEmpty(call, n)) return;
  requireData(x, y);
  if (FortranCall("?swap", n, vector(x, n), vector(y, n)).tryOn(call, n)) return;
  swapVectors(call, columnVector(x, n), columnVector(y, n));
}

void rot(const Call& call, Index n, Out x, Out y, In c, In s) {
  if (isEmpty(call, n)) return;
  requireData(x, y);
  const Scalar cosine = call.scalar(c), sine = call.scalar(s);
  const char* name = isComplex(s.type) ? "?rot" : "?#rot";
  if (FortranCall(name, n, vector(x, n), vector(y, n), cosine, sine).tryOn(call, n)) return;
  rotateVectors(call, columnVector(x, n), columnVector(y, n), cosine, sine);
}

void rotm(const Call& call, Index n, Out x, Out y, In parameters) {
  if (isEmpty(call, n)) return;
  requireData(x, y, parameters);
  if (call.handle.scalarsAreOnDevice) {
    return transformVectors(call, columnVector(x, n), columnVector(y, n), parameters);
  }
  for (Index batch = 0; batch < call.batchCount; ++batch) {
    transformVectors(call.single(), columnVector(x.from(batch), n), columnVector(y.from(batch), n),
                     parameters.from(batch));
  }
}

void rotg(const Call& call, Out a, Out b, Out c, Out s) {
  if (call.batchCount <= 0) return;
  requireData(a, b, c, s);
  makeRotation(call, a, b, c, s);
}

void rotmg(const Call& call, Out d1, Out d2, Out x1, In y1, Out parameters) {
  if (call.batchCount <= 0) return;
  requireData(d1, d2, x1, y1, parameters);
  makeModifiedRotation(call, d1, d2, x1, y1, parameters);
}

void dot(const Call& call, Index n, In x, In y, Out result) {
  reducePair(call, columnVector(x, n), y, result);
}

void dotu(const Call& call, Index n, In x, In y, Out result) { dot(call, n, x, y, result); }

void dotc(const Call& call, Index n, In x, In y, Out result) {
  reducePair(call, columnVector(x, n).conjugated(), y, result);
}

void asum(const Call& call, Index n, In x, Out result) {
  reduceOne(call, "#?asum", n, x, result, magnitudeSum);
}

void nrm2(const Call& call, Index n, In x, Out result) {
  reduceOne(call, "#?nrm2", n, x, result, euclideanNorm);
}

void amax(const Call& call, Index n, In x, Out result) { findIndex(call, n, x, true, result); }
void amin(const Call& call, Index n, In x, Out result) { findIndex(call, n, x, false, result); }

}  // namespace chip::blas
