// PoCL's workers sleep as soon as they have nothing to do, as between two kernels, and take tens of
// microseconds to wake. Like OpenMP's, they now spin for a moment first.
#pragma once

#include <pthread.h>

namespace chip::backend::opencl::cpu {

// For PoCL's imports of pthread_cond_wait and pthread_cond_broadcast. A spin ends as a spurious
// wake-up, so no signal can be lost.
int spinOrWait(pthread_cond_t* condition, pthread_mutex_t* mutex);
int broadcastToSpinners(pthread_cond_t* condition);

}  // namespace chip::backend::opencl::cpu
