// A name from inside AMD's headers, which libraries include.
#pragma once

#include <hip/hip_vector_types.h>
