#include "vkfft.h"

#include <vkFFT.h>

#include <algorithm>
#include <clocale>
#include <utility>

#include "status.h"

namespace chip::hipfft {
namespace {

void check(VkFFTResult result, hipfftResult otherwise) {
  require(result != VKFFT_ERROR_MALLOC_FAILED && result != VKFFT_ERROR_FAILED_TO_ALLOCATE,
          HIPFFT_ALLOC_FAILED);
  require(result != VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH, HIPFFT_INVALID_SIZE);
  require(result == VKFFT_SUCCESS, otherwise);
}

// VkFFT prints the constants of its kernels with sprintf, which must not write decimal commas.
class ThreadInCLocale {
 public:
  ThreadInCLocale() : previous_(uselocale(newlocale(LC_ALL_MASK, "C", nullptr))) {}
  ~ThreadInCLocale() { freelocale(uselocale(previous_)); }

 private:
  locale_t previous_;
};

// VkFFT works in `buffer`, which is always complex. `inputBuffer` is the other side, so it is the
// output of a complex-to-real transform.
bool writesInputBuffer(const PitchedTransform& transform) {
  return transform.output.components == 1;
}

// A CPU offers more shared memory than any integrated GPU. Kernels that fill it overflow the L1
// cache, and take its driver minutes to build. Zero leaves the choice to VkFFT.
uint64_t sharedMemoryLimit(hipDevice_t device) {
  int isIntegrated = 0, bytes = 0;
  require(
      hipDeviceGetAttribute(&isIntegrated, hipDeviceAttributeIntegrated, device) == hipSuccess &&
          hipDeviceGetAttribute(&bytes, hipDeviceAttributeMaxSharedMemoryPerBlock, device) ==
              hipSuccess,
      HIPFFT_INVALID_DEVICE);
  return isIntegrated && bytes > (128 << 10) ? 32 << 10 : 0;
}

VkFFTConfiguration configure(const PitchedTransform& transform, hipDevice_t* device) {
  require(hipGetDevice(device) == hipSuccess, HIPFFT_INVALID_DEVICE);
  const bool isSwapped = writesInputBuffer(transform);
  const Layout& buffer = isSwapped ? transform.input : transform.output;
  const Layout& inputBuffer = isSwapped ? transform.output : transform.input;

  VkFFTConfiguration configuration{};
  configuration.device = device;
  configuration.FFTdim = transform.rank;
  for (int axis = 0; axis < transform.rank; ++axis) {
    const int next = axis + 1 < transform.rank ? axis + 1 : kBatchAxis;
    configuration.size[axis] = inputBuffer.size[axis];
    configuration.bufferStride[axis] = buffer.stride[next];
    configuration.inputBufferStride[axis] = inputBuffer.stride[next];
  }
  configuration.numberBatches = buffer.size[kBatchAxis];
  configuration.omitDimension[0] = transform.skipsFirstAxis;
  configuration.doublePrecision = transform.isDouble;
  configuration.performR2C = inputBuffer.components == 1;
  configuration.isInputFormatted = true;
  configuration.inverseReturnToInputBuffer = isSwapped;
  configuration.makeForwardPlanOnly = !transform.isInverse;
  configuration.makeInversePlanOnly = transform.isInverse;
  // Pairing real rows would let one transform's NaNs and rounding errors into its neighbour.
  configuration.disableMergeSequencesR2C = transform.rank == 1;
  // Tables of twiddle factors are more accurate than the fast sine, and faster on a CPU.
  configuration.useLUT = 1;
  // VkFFT's own choice of index width overlooks the batch. Bluestein's padding is under 4 times.
  configuration.useStrict32BitAddress = -1;
  configuration.useUint64 = 4 * std::max(buffer.span(), inputBuffer.span()) > UINT32_MAX;
  configuration.sharedMemorySize = sharedMemoryLimit(*device);
  configuration.disableSetLocale = true;
  return configuration;
}

// Deleting twice is harmless, which matters because VkFFT cleans up after only some failures.
struct OwnedApplication : VkFFTApplication {
  OwnedApplication() { memset(static_cast<VkFFTApplication*>(this), 0, sizeof(VkFFTApplication)); }
  ~OwnedApplication() { deleteVkFFT(this); }
};

// As when VkFFT plans, Bluestein's algorithm takes the lengths that Rader's cannot.
VkFFTResult scheduleAxis(VkFFTApplication& app, int axis) {
  VkFFTResult result = VkFFTScheduler(&app, app.localFFTPlan, axis);
  if (result != VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH) return result;
  VkFFTConfiguration& settings = app.configuration;
  const auto maxFft = std::exchange(settings.fixMaxRaderPrimeFFT, settings.fixMinRaderPrimeFFT);
  const auto maxMult = std::exchange(settings.fixMaxRaderPrimeMult, settings.fixMinRaderPrimeMult);
  *app.localFFTPlan = {};
  result = VkFFTScheduler(&app, app.localFFTPlan, axis);
  settings.fixMaxRaderPrimeFFT = maxFft;
  settings.fixMaxRaderPrimeMult = maxMult;
  return result;
}

}  // namespace

size_t scratchBytes(const PitchedTransform& transform) {
  hipDevice_t device;
  VkFFTConfiguration configuration = configure(transform, &device);
  configuration.makeForwardPlanOnly = true;  // the schedule is the same both ways
  configuration.makeInversePlanOnly = false;
  OwnedApplication app;
  check(setConfigurationVkFFT(&app, configuration), HIPFFT_SETUP_FAILED);
  app.localFFTPlan = static_cast<VkFFTPlan*>(calloc(1, sizeof(VkFFTPlan)));
  require(app.localFFTPlan, HIPFFT_ALLOC_FAILED);
  bool takesSeveralPasses = false;
  for (int axis = 0; axis < transform.rank; ++axis) {
    check(scheduleAxis(app, axis), HIPFFT_SETUP_FAILED);
    takesSeveralPasses |= app.localFFTPlan->numAxisUploads[axis] > 1;
  }
  return takesSeveralPasses ? app.configuration.tempBufferSize[0] : 0;
}

// VkFFT keeps the addresses of these fields, and reads them at each launch.
struct VkFft::Application {
  PitchedTransform transform;
  hipDevice_t device = 0;
  hipStream_t stream = nullptr;
  void* buffer = nullptr;
  void* inputBuffer = nullptr;
  void* scratch = nullptr;
  uint64_t scratchLimit = INT64_MAX;  // the caller has asked scratchBytes
  OwnedApplication app;
};

VkFft::VkFft(const PitchedTransform& transform) : application_(new Application{transform}) {
  Application& self = *application_;
  VkFFTConfiguration configuration = configure(transform, &self.device);
  configuration.stream = &self.stream;
  configuration.num_streams = 1;
  configuration.buffer = &self.buffer;
  configuration.inputBuffer = &self.inputBuffer;
  configuration.userTempBuffer = true;
  configuration.tempBuffer = &self.scratch;
  configuration.tempBufferSize = &self.scratchLimit;
  const ThreadInCLocale locale;
  check(initializeVkFFT(&self.app, configuration), HIPFFT_SETUP_FAILED);
}

VkFft::~VkFft() = default;

void VkFft::enqueue(void* input, void* output, void* scratch, hipStream_t stream) {
  Application& self = *application_;
  self.inputBuffer = input;
  self.buffer = output;
  if (writesInputBuffer(self.transform)) std::swap(self.inputBuffer, self.buffer);
  self.scratch = scratch;
  self.stream = stream;
  VkFFTLaunchParams unchanged{};
  check(VkFFTAppend(&self.app, self.transform.isInverse ? 1 : -1, &unchanged), HIPFFT_EXEC_FAILED);
}

}  // namespace chip::hipfft
