// Texture and surface objects, described in the style of either API.
#include "api/call.h"
#include "core/memory/texture.h"
#include "core/memory/texture_forms.h"

namespace {

hipResourceViewDesc viewOf(hipTextureObject_t texture) {
  return describeTexture(texture).view.value_or(hipResourceViewDesc{});
}

}  // namespace

hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const hipResourceViewDesc* view) {
  return call([&] {
    hipTextureObject_t& result = cleared(texture);
    result =
        createTexture({at(resource), at(sampling), view ? std::optional(*view) : std::nullopt});
  });
}

hipError_t hipTexObjectCreate(hipTextureObject_t* texture, const HIP_RESOURCE_DESC* resource,
                              const HIP_TEXTURE_DESC* sampling,
                              const HIP_RESOURCE_VIEW_DESC* view) {
  return call([&] {
    hipTextureObject_t& result = cleared(texture);
    TextureDescriptions all{runtimeResource(at(resource)), runtimeSampling(at(sampling))};
    if (view) all.view = runtimeView(*view);
    result = createTexture(all);
  });
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) {
  return release([&] { destroyTexture(texture); });
}

hipError_t hipTexObjectDestroy(hipTextureObject_t texture) {
  const Alias alias;
  return hipDestroyTextureObject(texture);
}

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc* resource, hipTextureObject_t texture) {
  return call([&] { at(resource) = describeTexture(texture).resource; });
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc* sampling, hipTextureObject_t texture) {
  return call([&] { at(sampling) = describeTexture(texture).sampling; });
}

hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc* view,
                                               hipTextureObject_t texture) {
  return call([&] { at(view) = viewOf(texture); });
}

hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC* resource, hipTextureObject_t texture) {
  return call([&] { at(resource) = driverResource(describeTexture(texture).resource); });
}

hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC* result, hipTextureObject_t texture) {
  return call([&] { at(result) = driverSampling(describeTexture(texture).sampling); });
}

hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* view,
                                           hipTextureObject_t texture) {
  return call([&] { at(view) = driverView(viewOf(texture)); });
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface, const hipResourceDesc* resource) {
  return call([&] {
    hipSurfaceObject_t& result = cleared(surface);
    result = createSurface(at(resource));
  });
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) {
  return release([&] { destroySurface(surface); });
}
