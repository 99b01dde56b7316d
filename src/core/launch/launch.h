// Checks a launch, packs its parameters and submits it.
#pragma once

#include "core/kernels/launch_shape.h"
#include "core/streams/stream.h"

namespace chip::core {

// `arguments` has the address of each argument.
void launch(Stream& stream, Function& function, const LaunchShape& shape, void* const* arguments);

// Replays must run one after another, and each must hold any counters until it is done.
struct RecordedLaunches {
  std::unique_ptr<backend::Recording> recording;
  std::shared_ptr<code::BlockCounters> counters = nullptr;
};

// Whether the launch would be the same every time, and needs no copies of its arguments.
bool isRecordable(Device& device, Function& function, const LaunchShape& shape);
// As Tuner::finalChoice. Record a launch only once it has one.
std::optional<const BuiltKernel*> finalTunedVariant(Device& device, Function& function,
                                                    const LaunchShape& shape,
                                                    void* const* arguments);
void recordLaunch(RecordedLaunches& recorded, Device& device, Function& function,
                  const LaunchShape& shape, void* const* arguments);

}  // namespace chip::core
