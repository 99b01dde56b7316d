#include "libraries/hipblas/routines/transfers.h"

namespace chip::blas {

void transferMatrix(Index rows, Index columns, Index elementSize, const void* from, Index fromStep,
                    void* to, Index toStep, std::optional<hipStream_t> stream) {
  if (rows == 0 || columns == 0) return;
  require(rows > 0 && columns > 0 && elementSize > 0 && fromStep >= rows && toStep >= rows,
          Failure::invalidSize);
  require(from && to, Failure::nullPointer);
  if (fromStep == rows && toStep == rows) {
    const size_t bytes = rows * columns * elementSize;
    return check(stream ? hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, *stream)
                        : hipMemcpy(to, from, bytes, hipMemcpyDefault));
  }
  const size_t width = rows * elementSize;
  const size_t fromPitch = fromStep * elementSize, toPitch = toStep * elementSize;
  check(stream ? hipMemcpy2DAsync(to, toPitch, from, fromPitch, width, columns, hipMemcpyDefault,
                                  *stream)
               : hipMemcpy2D(to, toPitch, from, fromPitch, width, columns, hipMemcpyDefault));
}

}  // namespace chip::blas
