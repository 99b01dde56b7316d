// The backend's queue: a command stream, with gates on the host.
#pragma once

#include "backend/level_zero/command_stream.h"

namespace chip::backend::level_zero {

std::unique_ptr<Queue> makeQueue(const DeviceContext& context, EventPool& events, ListPool& lists,
                                 const Placement& placement);

}  // namespace chip::backend::level_zero
