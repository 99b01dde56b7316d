#include "support/cores.h"

#include <sched.h>
#include <unistd.h>

#include <fstream>

namespace chip {

size_t usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool coresAreOversubscribed(size_t ownThreads) {
  // Three load averages, then "runnable/existing".
  double average = 0;
  long runnable = 0;
  std::ifstream("/proc/loadavg") >> average >> average >> average >> runnable;
  return runnable - static_cast<long>(ownThreads) > sysconf(_SC_NPROCESSORS_ONLN);
}

}  // namespace chip
