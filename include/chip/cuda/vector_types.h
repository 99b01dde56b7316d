// CUDA declares a part of its runtime here.
#pragma once

#include "cuda_runtime.h"
