// What HIP reports about an address.
#pragma once

#include "core/base/refusal.h"
#include "core/memory/allocation.h"

namespace chip::core {

// An address that HIP does not know has zero for each attribute.
void writePointerAttribute(void* data, hipPointer_attribute attribute, const Allocation* allocation,
                           void* address);

hipPointerAttribute_t pointerAttributesOf(const void* pointer);

}  // namespace chip::core
