// The devices that a program sees, under the names and in the layout of ROCm's hipInfo.
#pragma once

namespace chip::tools {

// Returns whether there is any.
bool listDevices(bool asJson);

}  // namespace chip::tools
