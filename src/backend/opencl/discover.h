// The OpenCL backend's entry point.
#pragma once

#include "backend/discovery.h"

namespace chip::backend::opencl {

// Where pointers come from, best first.
enum class MemoryModel {
  System,  // a CPU with system SVM: ordinary pages, which the driver need not track
  Usm,     // cl_intel_unified_shared_memory
  Svm,     // clSVMAlloc
};

// What the program may need. Doing without saves time at the start.
struct Needs {
  bool cpusBesideGpus = true;
  bool manyQueues = true;
};

// The devices of the installed drivers, each with the best memory model that it offers.
Discovery discover(const Needs& needs = {});

// The same with one memory model, so that a CPU driver can test what GPUs use.
Discovery discoverWith(MemoryModel model);

// The devices of the toolchain's own driver, which is slow to load and so is the last resort.
// There are none if the user chose the drivers.
Discovery discoverBundled();

}  // namespace chip::backend::opencl
