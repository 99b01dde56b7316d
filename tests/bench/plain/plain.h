// What jobs.hip gives, whether hipcc, nvcc or a C++ compiler with OpenMP builds it.
#pragma once

#include "../runner.h"

namespace bench {

struct NamedJob {
  const char* name;
  std::unique_ptr<Job> job;
};

// Problems of about side * side elements, for a side that is a multiple of 20. A job's output is an
// even sample, as floats, of what one launch writes over zeros.
using PlainJobs = void(int side, std::vector<NamedJob>& jobs);
extern "C" PlainJobs plainJobs;

}  // namespace bench
