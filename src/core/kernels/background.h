// Threads for the builds that no launch is waiting for, and for releasing kernels. They exist only
// while there is work.
#pragma once

#include <functional>
#include <stop_token>

namespace chip::core {

// Jobs start in order. One must not throw, and must end soon after it is asked to stop.
void runInBackground(std::function<void(const std::stop_token&)> job);
size_t runningBackgroundJobs();

// For process exit. Drops the jobs that have not started, and waits for the rest: a driver's
// compiler cannot be interrupted, and must not be torn down while it runs.
void stopBackgroundWork();

}  // namespace chip::core
