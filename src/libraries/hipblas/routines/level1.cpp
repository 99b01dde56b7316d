// Level 1 takes a negative length or batch count as an empty one.
#include <cstring>

#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/routines/routines.h"

namespace chip::blas {
namespace {

bool isEmpty(const Call& call, Index n) { return n <= 0 || call.batchCount <= 0; }

// Has compute(results) leave its results on the device, and waits for them if the host wants them.
template <class Compute>
void reduce(const Call& call, bool isZero, In x, In y, Out result, Compute compute) {
  if (call.batchCount <= 0) return;
  requireData(result);
  void* destination = const_cast<void*>(result.data);
  const size_t bytes = call.batchCount * sizeOf(result.type);
  const Handle& handle = call.handle;
  if (isZero) {
    if (handle.scalarsAreOnDevice)
      return check(hipMemsetAsync(destination, 0, bytes, handle.stream));
    std::memset(destination, 0, bytes);
    return;
  }
  requireData(x, y);
  if (handle.scalarsAreOnDevice) return compute(result);
  const Scratch staged(call, result.type, 1, 1);
  compute(staged.memory);
  check(hipMemcpyAsync(destination, dataOf(staged), bytes, hipMemcpyDeviceToHost, handle.stream));
  check(hipStreamSynchronize(handle.stream));
}

// A reduction of one vector is zero unless its increment is positive.
template <class Compute>
void reduceOne(const Call& call, Index n, In x, Out result, Compute compute) {
  reduce(call, n <= 0 || x.step <= 0, x, x, result,
         [&](Out results) { compute(call, columnVector(x, n), results); });
}

void findIndex(const Call& call, Index n, In x, bool isLargest, Out result) {
  reduceOne(call, n, x, result, [&](const Call&, const Matrix& vector, Out results) {
    findExtreme(call, vector, isLargest, results);
  });
}

void reducePair(const Call& call, const Matrix& x, In y, Out result) {
  reduce(call, x.rows <= 0, x.memory, y, result,
         [&](Out results) { dotProduct(call, x, columnVector(y, x.rows), results); });
}

}  // namespace

void axpy(const Call& call, Index n, In alpha, In x, Out y) {
  if (isEmpty(call, n)) return;
  const Scalar factor = call.scalar(alpha);
  if (factor.is(0)) return;
  requireData(x, y);
  addScaledVector(call, factor, columnVector(x, n), columnVector(y, n));
}

void scal(const Call& call, Index n, In alpha, Out x) {
  if (isEmpty(call, n) || x.step <= 0) return;
  const Scalar factor = call.scalar(alpha);
  if (factor.is(1)) return;
  requireData(x);
  scaleVector(call, factor, columnVector(x, n));
}

void copy(const Call& call, Index n, In x, Out y) {
  if (isEmpty(call, n)) return;
  requireData(x, y);
  copyVector(call, columnVector(x, n), columnVector(y, n));
}

void swap(const Call& call, Index n, Out x, Out y) {
  if (isEmpty(call, n)) return;
  requireData(x, y);
  swapVectors(call, columnVector(x, n), columnVector(y, n));
}

void rot(const Call& call, Index n, Out x, Out y, In c, In s) {
  if (isEmpty(call, n)) return;
  requireData(x, y);
  rotateVectors(call, columnVector(x, n), columnVector(y, n), call.scalar(c), call.scalar(s));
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
  reduceOne(call, n, x, result, magnitudeSum);
}

void nrm2(const Call& call, Index n, In x, Out result) {
  reduceOne(call, n, x, result, euclideanNorm);
}

void amax(const Call& call, Index n, In x, Out result) { findIndex(call, n, x, true, result); }
void amin(const Call& call, Index n, In x, Out result) { findIndex(call, n, x, false, result); }

}  // namespace chip::blas
