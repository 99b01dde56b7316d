// A name from inside AMD's headers, which libraries include.
#pragma once

#include <hip/hip_runtime.h>
