#include "layout.h"

namespace chip::hipfft {

int64_t Layout::count() const {
  int64_t product = 1;
  for (const int64_t length : size) product *= length;
  return product;
}

int64_t Layout::span() const {
  int64_t last = 0;
  for (int axis = 0; axis < kAxes; ++axis) last += (size[axis] - 1) * stride[axis];
  return last + 1;
}

bool Layout::isPitched() const {
  for (int axis = 1; axis < kAxes; ++axis)
    if (stride[axis] < stride[axis - 1] * size[axis - 1]) return false;
  return stride[0] == 1;
}

bool Layout::hasRowsOf(const Layout& other) const {
  for (int axis = 1; axis < kAxes; ++axis)
    if (size[axis] > 1 && stride[axis] * components != other.stride[axis] * other.components)
      return false;
  return true;
}

Layout Layout::packed() const {
  Layout result = *this;
  result.stride[0] = 1;
  for (int axis = 1; axis < kAxes; ++axis)
    result.stride[axis] = result.stride[axis - 1] * size[axis - 1];
  return result;
}

Layout Layout::permuted(const int (&order)[kAxes]) const {
  Layout result = *this;
  int64_t packedStride = 1;
  for (int axis = 0; axis < kAxes; ++axis) {
    result.size[axis] = size[order[axis]];
    result.stride[axis] = result.size[axis] > 1 ? stride[order[axis]] : packedStride;
    packedStride = result.stride[axis] * result.size[axis];
  }
  return result;
}

}  // namespace chip::hipfft
