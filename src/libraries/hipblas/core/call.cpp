#include "libraries/hipblas/core/call.h"

#include <cstdlib>
#include <string_view>

#include "libraries/hipblas/core/numbers.h"
#include "libraries/hipblas/cpu/openblas.h"

namespace chip::blas {
namespace {

// What a handle keeps between calls, so that most need nothing from the driver.
constexpr uint64_t kKeptScratchBytes = 64 << 20;

std::string_view setting(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

// The memory checker sees only what kernels do with plain loads and stores.
bool checksMemory() { return setting("CHIP_CHECK") == "memory"; }

bool suitsOpenBlas(const hipDeviceProp_t& properties) {
  return properties.pageableMemoryAccessUsesHostPageTables &&
         setting("CHIP_BLAS_CPU") != "kernels" && !checksMemory();
}

// Only NVIDIA's GPUs report their registers. Intel's have 64 words for each thread.
Registers registersOf(const hipDeviceProp_t& properties) {
  const std::string_view tiles = setting("CHIP_BLAS_TILES"), name = properties.name;
  if (tiles == "small") return Registers::few;
  if (tiles == "medium") return Registers::some;
  if (tiles == "large" || tiles == "matrix" || properties.regsPerBlock >= 65536)
    return Registers::many;
  const auto says = [&](std::string_view word) { return name.find(word) != name.npos; };
  return says("Intel") && (says("Graphics") || says("GPU")) ? Registers::few : Registers::some;
}

// Any other device would emulate it, which only tests want.
bool suitsMatrixUnit(const hipDeviceProp_t& properties) {
  const std::string_view tiles = setting("CHIP_BLAS_TILES");
  const bool hasOne =
      std::string_view(properties.gcnArchName).starts_with("sm_") && properties.major >= 8;
  return !checksMemory() && (tiles.empty() ? hasOne : tiles == "matrix");
}

}  // namespace

void check(hipError_t error) {
  require(error != hipErrorOutOfMemory, Failure::outOfMemory);
  require(error != hipErrorNotSupported, Failure::notSupported);
  require(error == hipSuccess, Failure::runtimeFailed);
}

Handle::Handle() {
  hipDeviceProp_t properties;
  check(hipGetDevice(&device));
  check(hipGetDeviceProperties(&properties, device));
  multiprocessors = properties.multiProcessorCount;
  residentThreads = Index{multiprocessors} * properties.maxThreadsPerMultiProcessor;
  registers = registersOf(properties);
  usesMatrixUnit = suitsMatrixUnit(properties);

  hipMemPoolProps pool{};
  pool.allocType = hipMemAllocationTypePinned;
  pool.location = {hipMemLocationTypeDevice, device};
  check(hipMemPoolCreate(&scratchPool, &pool));
  uint64_t kept = kKeptScratchBytes;
  check(hipMemPoolSetAttribute(scratchPool, hipMemPoolAttrReleaseThreshold, &kept));

  usesOpenBlas = suitsOpenBlas(properties) && loadOpenBlas();
  if (usesOpenBlas) check(hipEventCreateWithFlags(&marker, hipEventDisableTiming));
}

Handle::~Handle() {
  if (marker) (void)hipEventDestroy(marker);
  (void)hipMemPoolDestroy(scratchPool);
}

Call::Call(void* handle, Form form, Index batchCount)
    : handle(Handle::of(handle)), form(form), batchCount(batchCount) {
  check(hipGetDevice(&callersDevice_));
  if (callersDevice_ != this->handle.device) check(hipSetDevice(this->handle.device));
}

Call::~Call() {
  if (callersDevice_ != handle.device) (void)hipSetDevice(callersDevice_);
}

Scalar Call::scalar(const Operand& operand) const {
  require(operand.data, Failure::nullPointer);
  if (handle.scalarsAreOnDevice) return {.onDevice = operand.data, .type = operand.type};
  if (operand.type == Type::i32) return {double(*static_cast<const int32_t*>(operand.data))};
  if (isNarrow(operand.type)) return {loadAs<float>(operand.data, operand.type)};
  if (realOf(operand.type) == Type::f32) {
    const auto value = loadAs<Complex<float>>(operand.data, operand.type);
    return {value.real, value.imaginary};
  }
  const auto value = loadAs<Complex<double>>(operand.data, operand.type);
  return {value.real, value.imaginary};
}

Scratch::Scratch(const Call& call, Type type, Index rows, Index columns)
    : Matrix(fullMatrix({nullptr, type, false, rows, rows * columns}, rows, columns)),
      stream_(call.handle.stream) {
  size_t bytes = 0;
  require(!__builtin_mul_overflow(memory.stride, call.batchCount * sizeOf(type), &bytes),
          Failure::outOfMemory);
  if (bytes == 0) return;
  void* block = nullptr;
  check(hipMallocFromPoolAsync(&block, bytes, call.handle.scratchPool, stream_));
  memory.data = block;
}

Scratch::~Scratch() {
  if (memory.data) (void)hipFreeAsync(const_cast<void*>(memory.data), stream_);
}

}  // namespace chip::blas
