// Texture references: a variable whose device copy holds a texture object, made when it is bound.
#pragma once

#include "core/memory/texture.h"

namespace chip::core {

// The host's side of a module's variable. Refuses with hipErrorNotFound.
textureReference& textureReferenceIn(hipModule_t module, const char* name);

hipTextureDesc samplingOf(const textureReference& reference);

// Both are for the current device, and a reset unbinds. So does binding to nothing.
void bindReference(textureReference& reference, const std::optional<hipResourceDesc>& resource);
std::optional<hipResourceDesc> resourceOf(const textureReference& reference);

}  // namespace chip::core
