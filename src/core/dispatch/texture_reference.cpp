#include "core/dispatch/texture_reference.h"

#include <utility>

#include "core/base/guarded.h"
#include "core/devices/device_list.h"
#include "core/graphs/capture.h"
#include "core/kernels/registry.h"

namespace chip::core {
namespace {

struct References {
  struct Binding {
    hipTextureObject_t object = nullptr;
    uint64_t generation = 0;  // a reset destroys the object
  };

  std::map<std::pair<const textureReference*, const Device*>, Binding> bindings;
  std::map<std::pair<hipModule_t, std::string>, textureReference> inModules;
};

AllocationPtr deviceCopyOf(const textureReference& reference) {
  auto references = lockGlobal<References>();
  for (const auto& [key, entry] : references->inModules) {
    if (&entry != &reference) continue;
    references.unlock();
    return ModuleHandles::get(key.first)->variable(currentDevice(), key.second);
  }
  references.unlock();
  return variableAt(currentDevice(), &reference);
}

}  // namespace

textureReference& textureReferenceIn(hipModule_t module, const char* name) {
  const AllocationPtr variable = ModuleHandles::get(module)->variable(currentDevice(), name);
  require(variable && variable->bytes == sizeof(textureReference), hipErrorNotFound);
  const auto references = lockGlobal<References>();
  return references->inModules[{module, name}];
}

hipTextureDesc samplingOf(const textureReference& from) {
  return {{from.addressMode[0], from.addressMode[1], from.addressMode[2]},
          from.filterMode,
          from.readMode,
          from.sRGB,
          {},
          from.normalized,
          from.maxAnisotropy,
          from.mipmapFilterMode,
          from.mipmapLevelBias,
          from.minMipmapLevelClamp,
          from.maxMipmapLevelClamp};
}

void bindReference(textureReference& reference, const std::optional<hipResourceDesc>& resource) {
  const AllocationPtr variable = deviceCopyOf(reference);
  require(variable->bytes == sizeof reference, hipErrorInvalidTexture);
  const std::shared_ptr<Stream> stream = streamOutsideCapture(nullptr);
  hipTextureObject_t object =
      resource ? createTexture({*resource, samplingOf(reference)}) : nullptr;
  char* field = variable->start + offsetof(textureReference, textureObject);
  copyAndWait(*stream, checkedCopy({field}, {&object}, {sizeof(void*), 1, 1}, hipMemcpyDefault));
  reference.textureObject = object;
  auto references = lockGlobal<References>();
  Device& device = stream->device();
  const References::Binding old =
      std::exchange(references->bindings[{&reference, &device}], {object, device.generation()});
  references.unlock();
  if (old.generation == device.generation()) destroyTexture(old.object);
}

std::optional<hipResourceDesc> resourceOf(const textureReference& reference) {
  const Device& device = currentDevice();
  const auto references = lockGlobal<References>();
  const auto found = references->bindings.find({&reference, &device});
  if (found == references->bindings.end()) return std::nullopt;
  const auto [object, generation] = found->second;
  if (!object || generation != device.generation()) return std::nullopt;
  return describeTexture(object).resource;
}

}  // namespace chip::core
