// cuRAND's host API, as other names for hipRAND's.
#pragma once

#include <hiprand/hiprand.h>

#include "cuda_runtime.h"
#include "names/curand.h"

// Programs test cuRAND's include guard.
#define CURAND_H_
