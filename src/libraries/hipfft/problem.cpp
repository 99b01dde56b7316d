#include "problem.h"

#include <initializer_list>

#include "status.h"

namespace chip::hipfft {
namespace {

// Leaves room to count the bytes of several such arrays.
constexpr int64_t kMaxElements = int64_t{1} << 54;

int64_t checkedProduct(int64_t a, int64_t b) {
  require(b == 0 || a <= kMaxElements / b, HIPFFT_INVALID_SIZE);
  return a * b;
}

template <class Int>
Layout place(Layout layout, int rank, Embedding<Int> embedding, bool inPlace) {
  if (!embedding.sizes) {
    Layout padded = layout;
    if (inPlace && layout.components == 1) padded.size[0] = 2 * (layout.size[0] / 2 + 1);
    padded = padded.packed();
    padded.size[0] = layout.size[0];
    return padded;
  }
  require(embedding.stride > 0 && embedding.distance >= 0, HIPFFT_INVALID_VALUE);
  layout.stride[0] = embedding.stride;
  for (int axis = 1; axis < rank; ++axis) {
    const Int pitch = embedding.sizes[rank - axis];
    require(pitch >= layout.size[axis - 1], HIPFFT_INVALID_VALUE);
    layout.stride[axis] = checkedProduct(layout.stride[axis - 1], pitch);
  }
  layout.stride[kBatchAxis] = embedding.distance;
  for (int axis = 0; axis < kAxes; ++axis) checkedProduct(layout.stride[axis], layout.size[axis]);
  return layout;
}

}  // namespace

template <class Int>
Problem::Problem(int rank, const Int* sizes, Embedding<Int> from, Embedding<Int> to,
                 hipfftType type, Int batch)
    : type(type) {
  require(type == HIPFFT_C2C || type == HIPFFT_Z2Z || readsReals(type) || writesReals(type),
          HIPFFT_INVALID_TYPE);
  require(rank >= 1 && rank <= kMaxRank && sizes && !from.sizes == !to.sizes, HIPFFT_INVALID_VALUE);

  Layout signal;
  for (int axis = 0; axis < rank; ++axis) signal.size[axis] = sizes[rank - 1 - axis];
  signal.size[kBatchAxis] = batch;
  int64_t count = 1;
  for (const int64_t size : signal.size) {
    require(size > 0, HIPFFT_INVALID_SIZE);
    count = checkedProduct(count, size);
  }

  Layout spectrum = signal;
  if (readsReals(type) || writesReals(type)) {
    signal.components = 1;
    spectrum.size[0] = signal.size[0] / 2 + 1;
  }
  for (const bool inPlace : {false, true}) {
    input[inPlace] = place(writesReals(type) ? spectrum : signal, rank, from, inPlace);
    output[inPlace] = place(writesReals(type) ? signal : spectrum, rank, to, inPlace);
  }
}

template Problem::Problem(int, const int*, Embedding<int>, Embedding<int>, hipfftType, int);
template Problem::Problem(int, const long long*, Embedding<long long>, Embedding<long long>,
                          hipfftType, long long);

}  // namespace chip::hipfft
