// An in-order command queue.
#pragma once

#include "backend/opencl/markers.h"
#include "backend/opencl/transfers.h"

namespace chip::backend::opencl {

std::unique_ptr<Queue> makeQueue(const Context& context, Memory& memory, Transfers& transfers,
                                 const Markers& markers, Priority priority);

// As Interop::adoptQueue.
std::unique_ptr<Queue> adoptQueue(const Context& context, Memory& memory, Transfers& transfers,
                                  const Markers& markers, cl_command_queue native);

}  // namespace chip::backend::opencl
