// The host API of HIP. It is plain C, with a few more overloads in C++.
#pragma once

#include <hip/api/capture.h>
#include <hip/api/contexts.h>
#include <hip/api/copies.h>
#include <hip/api/devices.h>
#include <hip/api/errors.h>
#include <hip/api/events.h>
#include <hip/api/graph_nodes.h>
#include <hip/api/graphs.h>
#include <hip/api/interop.h>
#include <hip/api/launches.h>
#include <hip/api/memory.h>
#include <hip/api/modules.h>
#include <hip/api/overloads.h>
#include <hip/api/per_thread.h>
#include <hip/api/pools.h>
#include <hip/api/streams.h>
#include <hip/api/texture_references.h>
#include <hip/api/textures.h>
#include <hip/api/virtual_memory.h>
#include <string.h>
