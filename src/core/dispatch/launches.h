// Runs a launch, or adds it to the graph that its stream is capturing.
#pragma once

#include <span>

#include "core/kernels/launch_shape.h"

namespace chip::core {

struct LaunchCall {
  Function& function;
  const void* name;  // the host address or handle that the program used
  LaunchShape shape;
  void* const* arguments;
  hipStream_t stream;
  bool isCooperative = false;
  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
};

void launchOrCapture(const LaunchCall& request);

// Takes the arguments from `extra`, a list of HIP_LAUNCH_PARAM keys and values, if there is one.
void launchWithEitherForm(LaunchCall request, void** extra);

// One launch on each of several devices. Unless the flags say otherwise, all their streams wait for
// each other before and after.
void launchOnDevices(std::span<const hipLaunchParams> launches, unsigned flags);

}  // namespace chip::core
