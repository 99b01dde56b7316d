#include "core/dispatch/launches.h"

#include "core/graphs/capture.h"
#include "core/kernels/registry.h"
#include "core/launch/arguments.h"
#include "core/launch/occupancy.h"

namespace chip::core {

void launchOrCapture(const LaunchCall& request) {
  const std::shared_ptr<Stream> stream = streamForWork(request.stream);
  if (request.isCooperative) checkCooperative(stream->device(), request.function, request.shape);
  if (request.start || request.stop) {
    checkShape(stream->device(), request.function, request.shape);
    if (request.stop) EventHandles::get(request.stop);
    request.function.builtFor(stream->device(),
                              request.shape);  // so that the events do not time the JIT
  }
  if (request.start) recordEvent(*stream, request.start, false);
  if (stream->isCapturing) {
    KernelOperation operation(stream->device(), request.function, request.name, request.shape,
                              request.arguments);
    operation.attributes.cooperative = request.isCooperative;
    capture(*stream, std::move(operation));
  } else {
    launch(*stream, request.function, request.shape, request.arguments);
  }
  if (request.stop) recordEvent(*stream, request.stop, false);
}

void launchWithEitherForm(LaunchCall request, void** extra) {
  require(!request.arguments || !extra);
  const std::vector<void*> unpacked =
      extra ? argumentsFromExtra(request.function, extra) : std::vector<void*>();
  if (extra) request.arguments = unpacked.data();
  launchOrCapture(request);
}

void launchOnDevices(std::span<const hipLaunchParams> launches, unsigned flags) {
  std::map<Device*, std::shared_ptr<Stream>> streams;
  for (const hipLaunchParams& each : launches) {
    const std::shared_ptr<Stream> stream = streamOutsideCapture(each.stream);
    require(streams.emplace(&stream->device(), stream).second, hipErrorInvalidDevice);
    checkShape(stream->device(), functionAt(each.func),
               {each.gridDim, each.blockDim, each.sharedMem});
  }
  const auto joinStreams = [&] {
    std::vector<SyncPoint> ends;
    for (const auto& [device, stream] : streams) ends.push_back(stream->tail());
    for (const auto& [device, stream] : streams) {
      for (const SyncPoint& end : ends) stream->waitFor(end);
    }
  };
  if (!(flags & hipCooperativeLaunchMultiDeviceNoPreSync)) joinStreams();
  for (const hipLaunchParams& each : launches) {
    launchOrCapture({functionAt(each.func),
                     each.func,
                     {each.gridDim, each.blockDim, each.sharedMem},
                     each.args,
                     each.stream});
  }
  if (!(flags & hipCooperativeLaunchMultiDeviceNoPostSync)) joinStreams();
}

}  // namespace chip::core
