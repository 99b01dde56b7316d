// An in-order command queue, with its markers and gates.
#pragma once

#include "backend/opencl/transfers.h"

namespace chip::backend::opencl {

std::unique_ptr<Queue> makeQueue(const Context& context, Memory& memory, Transfers& transfers,
                                 Priority priority);

}  // namespace chip::backend::opencl
