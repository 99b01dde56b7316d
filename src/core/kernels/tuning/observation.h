// Describes one launch in the terms of code/launch_facts.h.
#pragma once

#include "core/kernels/function.h"

namespace chip::core {

// Overwrites `facts`, whose memory it reuses.
void observeLaunch(const Device& device, const code::KernelDescription& kernel,
                   const LaunchShape& shape, void* const* arguments, code::LaunchFacts& facts);

// Replaces `inputs` by all that decides observeLaunch's result, and returns whether they have
// changed. That is several times as fast.
bool updateInputs(std::vector<uint64_t>& inputs, const code::KernelDescription& kernel,
                  const LaunchShape& shape, void* const* arguments);

}  // namespace chip::core
