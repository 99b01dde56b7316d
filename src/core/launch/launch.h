// Checks a launch, packs its parameters and submits it.
#pragma once

#include "core/kernels/launch_shape.h"
#include "core/streams/stream.h"

namespace chip::core {

// `arguments` has the address of each argument.
void launch(Stream& stream, Function& function, const LaunchShape& shape, void* const* arguments);

// Whether the launch would be the same every time, and needs nothing kept for it.
bool isRecordable(Device& device, Function& function, const LaunchShape& shape);
// As Tuner::finalChoice. Record a launch only once it has one.
std::optional<const BuiltKernel*> finalTunedVariant(Device& device, Function& function,
                                                    const LaunchShape& shape,
                                                    void* const* arguments);
void recordLaunch(backend::Recording& recording, Device& device, Function& function,
                  const LaunchShape& shape, void* const* arguments);

}  // namespace chip::core
