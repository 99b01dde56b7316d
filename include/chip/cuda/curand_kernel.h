// cuRAND's device API, as other names for hipRAND's.
#pragma once

#include <hiprand/hiprand_kernel.h>

#include "curand.h"
