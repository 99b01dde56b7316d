// cuFFT, as other names for hipFFT. A cufftHandle is a pointer, not an integer.
#pragma once

#include <hipfft/hipfft.h>

#include "cuComplex.h"
#include "cuda_runtime.h"
#include "names/cufft.h"

// Never returned, but programs list it when they name the statuses.
#define CUFFT_LICENSE_ERROR ((hipfftResult)15)

// Programs test cuFFT's include guard.
#define _CUFFT_H_
