#include "plan.h"

#include <algorithm>
#include <cmath>

#include "status.h"

namespace chip::hipfft {
namespace {

bool deviceHasDoubles() {
  int device;
  hipDeviceProp_t properties;
  require(hipGetDevice(&device) == hipSuccess &&
              hipGetDeviceProperties(&properties, device) == hipSuccess,
          HIPFFT_INVALID_DEVICE);
  return properties.arch.hasDoubles;
}

}  // namespace

std::vector<Plan::Variant> Plan::variantsOf(const Problem& problem) {
  require(!isDouble(problem.type) || deviceHasDoubles(), HIPFFT_NOT_SUPPORTED);
  std::vector<Variant> variants;
  for (const bool inPlace : {false, true}) {
    if (!writesReals(problem.type)) variants.push_back({inPlace, Route(problem, inPlace, false)});
    if (!readsReals(problem.type)) variants.push_back({inPlace, Route(problem, inPlace, true)});
  }
  return variants;
}

size_t Plan::workBytesOf(const std::vector<Variant>& variants) {
  size_t bytes = 0;
  for (const Variant& variant : variants) bytes = std::max(bytes, variant.route.workBytes());
  return bytes;
}

size_t workBytes(const Problem& problem) { return Plan::workBytesOf(Plan::variantsOf(problem)); }

void Plan::setScale(double scale) {
  const std::lock_guard lock(mutex_);
  require(std::isfinite(scale), HIPFFT_INVALID_VALUE);
  scale_ = scale;
}

void Plan::setAutoAllocation(bool isEnabled) {
  const std::lock_guard lock(mutex_);
  allocatesWorkArea_ = isEnabled;
}

void Plan::setWorkArea(void* workArea) {
  const std::lock_guard lock(mutex_);
  ownWorkArea_.reset();
  workArea_ = workArea;
}

void Plan::setStream(hipStream_t stream) {
  const std::lock_guard lock(mutex_);
  stream_ = stream;
}

void Plan::make(const Problem& problem) {
  const std::lock_guard lock(mutex_);
  std::vector<Variant> variants = variantsOf(problem);
  void* allocation = nullptr;
  if (const size_t bytes = workBytesOf(variants); allocatesWorkArea_ && bytes > 0)
    require(hipMalloc(&allocation, bytes) == hipSuccess, HIPFFT_ALLOC_FAILED);
  DeviceMemory workArea(allocation);

  for (Variant& variant : variants) {
    const PitchedTransform& transform = variant.route.transform();
    if (transform.rank == 0) continue;
    const auto twin = std::ranges::find_if(variants, [&](const Variant& other) {
      return other.kernels && other.route.transform() == transform;
    });
    variant.kernels = twin != variants.end() ? twin->kernels : std::make_shared<VkFft>(transform);
  }

  type_ = problem.type;
  variants_ = std::move(variants);
  if (workArea || ownWorkArea_) workArea_ = workArea.get();
  ownWorkArea_ = std::move(workArea);
}

hipfftType Plan::type() const {
  const std::lock_guard lock(mutex_);
  require(type_.has_value(), HIPFFT_INVALID_PLAN);
  return *type_;
}

size_t Plan::workBytes() const {
  const std::lock_guard lock(mutex_);
  require(type_.has_value(), HIPFFT_INVALID_PLAN);
  return workBytesOf(variants_);
}

void Plan::execute(hipfftType type, void* input, void* output, int direction) {
  const std::lock_guard lock(mutex_);
  require(type_ == type, HIPFFT_INVALID_PLAN);
  if (readsReals(type)) direction = HIPFFT_FORWARD;
  if (writesReals(type)) direction = HIPFFT_BACKWARD;
  require(input && output && (direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD),
          HIPFFT_INVALID_VALUE);
  const auto variant = std::ranges::find_if(variants_, [&](const Variant& candidate) {
    return candidate.inPlace == (input == output) &&
           candidate.route.transform().isInverse == (direction == HIPFFT_BACKWARD);
  });
  require(workArea_ || variant->route.workBytes() == 0, HIPFFT_NO_WORKSPACE);
  variant->route.enqueue(variant->kernels.get(), input, output, scale_, workArea_, stream_);
}

}  // namespace chip::hipfft
