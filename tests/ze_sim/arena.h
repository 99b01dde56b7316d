// The address range that holds every allocation, and the executor that shares it.
#pragma once

#include "ze_sim/protocol.h"

namespace ze_sim {

inline constexpr size_t kPageBytes = 4096;

// All of these are thread-safe.

std::byte* arenaStart();
bool inArena(const void* address);

// Where the driver itself can touch an address, as the device's copy engines would.
std::byte* forEngine(const void* address);

void openToHost(const Range& range);
void closeToHost(const Range& range);
// Closes the range to the host, and gives its pages back.
void discard(const Range& range);

int arenaFile();
// Puts part of another file behind the range, for the engines and for kernels, or takes it away.
void overlay(const Range& range, int file, size_t offset);
void removeOverlay(const Range& range);

// Starts the executor on first use.
Message askExecutor(const Message& request);

}  // namespace ze_sim
