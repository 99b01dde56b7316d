// How one placement and direction of a problem reaches VkFFT: directly where it can express the
// layouts, and otherwise by way of packed copies in the work area.
#pragma once

#include "problem.h"
#include "vkfft.h"

namespace chip::hipfft {

class Route {
 public:
  Route(const Problem& problem, bool inPlace, bool isInverse);

  // A rank of 0 leaves nothing to transform.
  const PitchedTransform& transform() const { return transform_; }
  size_t workBytes() const { return packedInputBytes_ + packedOutputBytes_ + scratchBytes_; }

  // `kernels` are those of transform().
  void enqueue(VkFft* kernels, void* input, void* output, double scale, void* workArea,
               hipStream_t stream) const;

 private:
  void chooseAxes();
  size_t pack(Layout& layout) const;

  Layout input_, output_;
  PitchedTransform transform_;
  size_t packedInputBytes_ = 0, packedOutputBytes_ = 0, scratchBytes_ = 0;
};

}  // namespace chip::hipfft
