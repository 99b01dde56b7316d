// A command stream behind a lock, with gates.
//
// A gate is kept on the host: what follows it is only submitted once it opens. A device-side wait
// for a host event would stall every list that shares the engine, which on an integrated GPU is
// all of them, and a driver may block in an append whose dependencies are not met.
#pragma once

#include "backend/level_zero/command_stream.h"

namespace chip::backend::level_zero {

std::unique_ptr<Queue> makeQueue(const DeviceContext& context, EventPool& events,
                                 const Placement& placement);

}  // namespace chip::backend::level_zero
