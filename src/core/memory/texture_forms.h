// Converts descriptions of textures between the runtime API's form and the driver API's.
#pragma once

#include "core/memory/texture.h"

namespace chip::core {

hipResourceDesc runtimeResource(const HIP_RESOURCE_DESC& driver);
HIP_RESOURCE_DESC driverResource(const hipResourceDesc& resource);
hipTextureDesc runtimeSampling(const HIP_TEXTURE_DESC& driver);
HIP_TEXTURE_DESC driverSampling(const hipTextureDesc& sampling);
hipResourceViewDesc runtimeView(const HIP_RESOURCE_VIEW_DESC& driver);
HIP_RESOURCE_VIEW_DESC driverView(const hipResourceViewDesc& view);

}  // namespace chip::core
