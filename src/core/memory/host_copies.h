// Where the host and a device cannot share memory, each has a copy.
#pragma once

#include "core/memory/host_windows.h"
#include "core/memory/mirror.h"

namespace chip::core {

// Makes them agree. For each submission and synchronisation.
inline void reconcileHostCopies() {
  Mirror::reconcileAll();
  HostWindows::closeAll();
}

}  // namespace chip::core
