// A name from inside AMD's headers, which libraries include.
#pragma once

#include <hip/host_defines.h>
