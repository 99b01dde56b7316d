#include "route.h"

#include <algorithm>

#include "copy.h"

namespace chip::hipfft {
namespace {

constexpr size_t kAlignment = 256;

// VkFFT reads a long real row of even length as complex numbers.
bool splitsPairs(const Layout& layout) {
  if (layout.components == 2 || layout.size[0] % 2 != 0) return false;
  return std::any_of(layout.stride + 1, layout.stride + kAxes, [](int64_t n) { return n % 2; });
}

bool isDirect(const Layout& layout) { return layout.isPitched() && !splitsPairs(layout); }

}  // namespace

Route::Route(const Problem& problem, bool inPlace, bool isInverse)
    : input_(problem.input[inPlace]), output_(problem.output[inPlace]) {
  // With rows of one real number, the transform is a complex one over the other axes.
  const bool isComplex = input_.size[0] * output_.size[0] == 1;
  chooseAxes();
  transform_.input = input_;
  transform_.output = output_;
  transform_.isDouble = isDouble(problem.type);
  transform_.isInverse = isInverse;
  if (isComplex) transform_.input.components = transform_.output.components = 2;

  if (transform_.output != output_ || !isDirect(output_))
    packedOutputBytes_ = pack(transform_.output);
  const bool wouldClobber = inPlace && !packedOutputBytes_ && !input_.hasRowsOf(output_);
  if (transform_.input != input_ || !isDirect(input_) || wouldClobber || transform_.rank == 0)
    packedInputBytes_ = pack(transform_.input);
  if (transform_.rank > 0) scratchBytes_ = scratchBytes(transform_);
  // On the way to long real rows, VkFFT gives its scratch memory the input's pitches, and overruns
  // it.
  if (scratchBytes_ && transform_.output.components == 1 &&
      transform_.input != transform_.input.packed())
    packedInputBytes_ = pack(transform_.input);
}

// Leaves out the axes of one element, and makes interleaved transforms the innermost axis.
void Route::chooseAxes() {
  const auto isLong = [&](int axis) { return input_.size[axis] * output_.size[axis] > 1; };
  int order[kAxes] = {0, 1, 2, kBatchAxis};
  transform_.rank = std::stable_partition(order, order + kMaxRank, isLong) - order;

  const bool isInterleaved =
      isLong(kBatchAxis) && input_.stride[kBatchAxis] == 1 && output_.stride[kBatchAxis] == 1;
  if (isInterleaved && input_.components == output_.components && transform_.rank > 0 &&
      transform_.rank < kMaxRank) {
    std::rotate(order, order + kBatchAxis, order + kAxes);
    transform_.skipsFirstAxis = true;
    ++transform_.rank;
  }
  input_ = input_.permuted(order);
  output_ = output_.permuted(order);
}

// Gives the room that it then takes.
size_t Route::pack(Layout& layout) const {
  layout = layout.packed();
  const size_t bytes =
      layout.count() * layout.components * (transform_.isDouble ? sizeof(double) : sizeof(float));
  return (bytes + kAlignment - 1) / kAlignment * kAlignment;
}

void Route::enqueue(VkFft* kernels, void* input, void* output, double scale, void* workArea,
                    hipStream_t stream) const {
  char* const packedInput = static_cast<char*>(workArea);
  char* const packedOutput = packedInput + packedInputBytes_;
  char* const scratch = packedOutput + packedOutputBytes_;
  const bool isDouble = transform_.isDouble;

  void* data = input;
  const Layout* layout = &transform_.input;
  if (packedInputBytes_) {
    enqueueCopy(input, input_, packedInput, *layout, 1, isDouble, stream);
    data = packedInput;
  }
  if (kernels) {
    void* const result = packedOutputBytes_ ? packedOutput : output;
    kernels->enqueue(data, result, scratch, stream);
    data = result;
    layout = &transform_.output;
  }
  if (data != output || scale != 1)
    enqueueCopy(data, *layout, output, output_, scale, isDouble, stream);
}

}  // namespace chip::hipfft
