// Describes one launch in the terms of code/launch_facts.h.
#pragma once

#include "core/kernels/function.h"

namespace chip::core {

// The result is this thread's, and lasts until its next call.
const code::LaunchFacts& observeLaunch(const Device& device, const code::KernelDescription& kernel,
                                       const LaunchShape& shape, void* const* arguments);

// Replaces `inputs` by all that decides observeLaunch's result, and returns whether they have
// changed. That is several times as fast.
bool updateInputs(std::vector<uint64_t>& inputs, const code::KernelDescription& kernel,
                  const LaunchShape& shape, void* const* arguments);

}  // namespace chip::core
