#include "libraries/hipblas/cpu/host_work.h"

#include <fpu_control.h>
#include <pthread.h>
#include <xmmintrin.h>

#include <chrono>
#include <memory>
#include <thread>

namespace chip::blas {
namespace {

using Work = std::function<void()>;

// About a millisecond's work. Beyond it, the turn of another thread adds a few per cent at most.
constexpr double kMostCostAtOnce = 1 << 23;
// OpenBLAS keeps large buffers on the stack.
constexpr size_t kLeastStackBytes = 2 << 20;
constexpr std::chrono::microseconds kWaitForMarker(50);

size_t stackBytes() {
  pthread_attr_t attributes;
  size_t bytes = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_destroy(&attributes);
  return bytes;
}

// The graph that the stream is being captured into, if any.
hipGraph_t graphOf(hipStream_t stream) {
  hipStreamCaptureStatus status;
  hipGraph_t graph = nullptr;
  check(hipStreamGetCaptureInfo_v2(stream, &status, nullptr, &graph));
  require(status != hipStreamCaptureStatusInvalidated, Failure::runtimeFailed);
  return status == hipStreamCaptureStatusActive ? graph : nullptr;
}

bool isIdle(const Handle& handle) {
  const auto isDone = [&] { return hipStreamQuery(handle.stream) == hipSuccess; };
  if (!isDone()) return false;
  if (!handle.stream || handle.stream == hipStreamLegacy) return true;
  unsigned flags;
  check(hipStreamGetFlags(handle.stream, &flags));
  if (flags & hipStreamNonBlocking) return true;
  // A blocking stream's next work also waits for the null stream. A query of that one would spoil
  // a capture in any other blocking stream, so a marker in this one stands for the work.
  check(hipEventRecord(handle.marker, handle.stream));
  const auto deadline = std::chrono::steady_clock::now() + kWaitForMarker;
  while (!isDone()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

void perform(void* work) { (*static_cast<Work*>(work))(); }
void discard(void* work) { delete static_cast<Work*>(work); }

void performOnce(void* work) {
  perform(work);
  discard(work);
}

}  // namespace

// <cfenv> would also save the x87 unit's whole state, which takes longer than a small call.
DefaultArithmetic::DefaultArithmetic() : sseControl_(_mm_getcsr()) {
  _FPU_GETCW(x87Control_);
  const fpu_control_t standard = _FPU_DEFAULT;
  if (x87Control_ != standard) _FPU_SETCW(standard);
  _mm_setcsr(_MM_MASK_MASK);
}

DefaultArithmetic::~DefaultArithmetic() {
  _mm_setcsr(sseControl_);
  if (x87Control_ == _FPU_DEFAULT) return;
  asm volatile("fnclex");  // or what was raised meanwhile would trap now
  _FPU_SETCW(x87Control_);
}

bool mayRunAtOnce(const Call& call, double cost) {
  thread_local const bool hasStack = stackBytes() >= kLeastStackBytes;
  return cost <= kMostCostAtOnce && hasStack && !graphOf(call.handle.stream) && isIdle(call.handle);
}

void enqueue(const Call& call, Work work) {
  const hipStream_t stream = call.handle.stream;
  auto owner = std::make_unique<Work>(std::move(work));
  Work* const stored = owner.get();
  const hipGraph_t graph = graphOf(stream);
  if (!graph) {
    check(hipLaunchHostFunc(stream, performOnce, stored));
    return void(owner.release());
  }
  hipUserObject_t object;
  check(hipUserObjectCreate(&object, stored, discard, 1, hipUserObjectNoDestructorSync));
  (void)owner.release();
  check(hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove));
  check(hipLaunchHostFunc(stream, perform, stored));
}

void runInStream(const Call& call, double cost, Work work) {
  if (!mayRunAtOnce(call, cost)) return enqueue(call, std::move(work));
  const DefaultArithmetic arithmetic;
  work();
}

}  // namespace chip::blas
