/* A name that programs include. What it declares comes with the rest of HIP. */
#pragma once

#include <hip/hip_runtime.h>
