// Of cuFFT's extensions, the plans that name their types, and cufftXtExec.
#pragma once

#include <hipfft/hipfftXt.h>

#include "cufft.h"
