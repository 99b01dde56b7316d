#include "core/memory/texture.h"

#include <cstring>

#include "core/base/guarded.h"
#include "core/devices/device_list.h"
#include "core/memory/copy.h"
#include "core/memory/device_allocator.h"
#include "core/memory/exposed_memory.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

struct SampledObject {
  Device* device;
  Block description;
  std::optional<TextureDescriptions> texture;  // nothing for a surface
  __hip_texture header{};                      // of a texture
  ExposedMemory exposed = {};
};

struct SampledObjects {
  std::map<const void*, std::shared_ptr<SampledObject>> byAddress;
};

struct Source {
  Device* device;
  ElementFormat format;
  std::vector<__hip_surface> levels;
};

__hip_surface surfaceOf(const Array& array) {
  return {array.start(),
          array.rowBytes(),
          array.rowBytes() * array.rows(),
          {int32_t(array.extent().width), int32_t(array.rows()), int32_t(array.slices())},
          int32_t(array.format().bytes())};
}

Source sourceOf(const std::vector<std::shared_ptr<Array>>& levels) {
  Source source{&levels.front()->device(), levels.front()->format()};
  for (const std::shared_ptr<Array>& level : levels) source.levels.push_back(surfaceOf(*level));
  return source;
}

Source pitchedSource(void* start, const ElementFormat& format, size_t width, size_t height,
                     size_t pitch) {
  require(width && height && width <= kMaxLinearTexture && height <= kMaxArray2D &&
          width * format.bytes() <= pitch);
  require((reinterpret_cast<uintptr_t>(start) | pitch) % format.bytes() == 0);
  const Region region = Region::find({start, pitch}, {width * format.bytes(), height, 1});
  require(region.owner);
  const __hip_surface level{
      region.start, pitch, 0, {int32_t(width), int32_t(height), 1}, int32_t(format.bytes())};
  return {&currentDevice(), format, {level}};
}

Source sourceOf(const hipResourceDesc& resource) {
  const auto& [array, mipmap, linear, pitched] =
      std::tie(resource.res.array, resource.res.mipmap, resource.res.linear, resource.res.pitch2D);
  switch (resource.resType) {
    case hipResourceTypeArray:
      return sourceOf({ArrayHandles::get(array.array)});
    case hipResourceTypeMipmappedArray:
      return sourceOf(MipmapHandles::get(mipmap.mipmap)->levels);
    case hipResourceTypeLinear: {
      const ElementFormat format(linear.desc);
      const size_t width = linear.sizeInBytes / format.bytes();
      return pitchedSource(linear.devPtr, format, width, 1, width * format.bytes());
    }
    case hipResourceTypePitch2D:
      return pitchedSource(pitched.devPtr, ElementFormat(pitched.desc), pitched.width,
                           pitched.height, pitched.pitchInBytes);
  }
  refuse(hipErrorInvalidValue);
}

// The view formats come in threes, of 1, 2 and 4 channels, in this order.
ElementFormat formatOfView(hipResourceViewFormat view) {
  constexpr hipArray_Format kFormats[] = {HIP_AD_FORMAT_UNSIGNED_INT8,  HIP_AD_FORMAT_SIGNED_INT8,
                                          HIP_AD_FORMAT_UNSIGNED_INT16, HIP_AD_FORMAT_SIGNED_INT16,
                                          HIP_AD_FORMAT_UNSIGNED_INT32, HIP_AD_FORMAT_SIGNED_INT32,
                                          HIP_AD_FORMAT_HALF,           HIP_AD_FORMAT_FLOAT};
  const unsigned index = view - hipResViewFormatUnsignedChar1;
  if (index / 3 >= std::size(kFormats))
    refuse(hipErrorNotSupported, "block-compressed textures are not supported");
  return {kFormats[index / 3], 1u << index % 3};
}

void applyView(Source& source, const hipResourceViewDesc& view) {
  if (view.format != hipResViewFormatNone) {
    const ElementFormat format = formatOfView(view.format);
    require(format.bytes() == source.format.bytes());
    source.format = format;
  }
  std::vector<__hip_surface>& levels = source.levels;
  require(view.firstMipmapLevel <= view.lastMipmapLevel && view.lastMipmapLevel < levels.size());
  require(view.firstLayer <= view.lastLayer && view.lastLayer < unsigned(levels.front().size[2]));
  levels.resize(view.lastMipmapLevel + 1);
  levels.erase(levels.begin(), levels.begin() + view.firstMipmapLevel);
  if (view.lastLayer == 0) return;
  for (__hip_surface& level : levels) {
    require(view.lastLayer < unsigned(level.size[2]));
    level.texels += view.firstLayer * level.slicePitch;
    level.size[2] = int32_t(view.lastLayer - view.firstLayer + 1);
  }
}

void checkSampling(const hipTextureDesc& sampling, const ElementFormat& format,
                   bool isLinearMemory) {
  for (unsigned mode : sampling.addressMode) require(mode <= hipAddressModeBorder);
  for (unsigned mode : {unsigned(sampling.filterMode), unsigned(sampling.mipmapFilterMode),
                        unsigned(sampling.readMode)})
    require(mode <= 1);
  const bool isFloat = format.kind == hipChannelFormatKindFloat;
  // The driver API asks to normalize by default, which leaves 32-bit integers as they are.
  const bool normalizes =
      sampling.readMode == hipReadModeNormalizedFloat && format.channelBytes < 4;
  require(isFloat || normalizes || isLinearMemory || sampling.filterMode == hipFilterModePoint);
}

void* publish(Device& device, std::string_view bytes, std::optional<TextureDescriptions> texture) {
  const auto object = std::make_shared<SampledObject>(
      &device, allocatorOf(device).allocate(backend::MemoryKind::Device, bytes.size()), texture);
  if (texture) std::memcpy(&object->header, bytes.data(), sizeof object->header);
  char* address = object->description.get();
  object->exposed.add(device, address, bytes.size(), "texture or surface object");
  copyAndWait(streamsOf(device).internal(),
              {Region::on(device, address), Region::pageable(bytes.data()), {bytes.size(), 1, 1}});
  const auto objects = lockGlobal<SampledObjects>();
  objects->byAddress[address] = object;
  return address;
}

void destroy(const void* address, bool isTexture) {
  if (!address) return;
  auto objects = lockGlobal<SampledObjects>();
  const auto found = objects->byAddress.find(address);
  require(found != objects->byAddress.end() && found->second->texture.has_value() == isTexture);
  const std::shared_ptr<SampledObject> object = objects->byAddress.extract(found).mapped();
  noteAddressesReusable();
  objects.unlock();
  streamsOf(*object->device).keepUntilDone(object);
}

template <class T>
std::string bytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace

hipTextureObject_t createTexture(const TextureDescriptions& descriptions) {
  Source source = sourceOf(descriptions.resource);
  const hipResourceType type = descriptions.resource.resType;
  if (descriptions.view) {
    require(type == hipResourceTypeArray || type == hipResourceTypeMipmappedArray);
    applyView(source, *descriptions.view);
  }
  const ElementFormat& format = source.format;
  checkSampling(descriptions.sampling, format, type == hipResourceTypeLinear);
  std::string bytes =
      bytesOf(__hip_texture{descriptions.sampling, format.kind, int32_t(format.channels),
                            int32_t(format.channelBytes), int32_t(source.levels.size())});
  for (const __hip_surface& level : source.levels) bytes += bytesOf(level);
  return static_cast<hipTextureObject_t>(publish(*source.device, bytes, descriptions));
}

TextureDescriptions describeTexture(hipTextureObject_t texture) {
  const auto objects = lockGlobal<SampledObjects>();
  const auto found = objects->byAddress.find(texture);
  require(found != objects->byAddress.end() && found->second->texture);
  return *found->second->texture;
}

std::optional<__hip_texture> textureAt(const void* address) {
  const auto objects = lockGlobal<SampledObjects>();
  const auto found = objects->byAddress.find(address);
  if (found == objects->byAddress.end() || !found->second->texture) return std::nullopt;
  return found->second->header;
}

void destroyTexture(hipTextureObject_t texture) { destroy(texture, true); }

hipSurfaceObject_t createSurface(const hipResourceDesc& resource) {
  require(resource.resType == hipResourceTypeArray);
  const std::shared_ptr<Array> array = ArrayHandles::get(resource.res.array.array);
  return static_cast<hipSurfaceObject_t>(publish(array->device(), bytesOf(surfaceOf(*array)), {}));
}

void destroySurface(hipSurfaceObject_t surface) { destroy(surface, false); }

void destroyTexturesOf(const Device& device) {
  const auto objects = lockGlobal<SampledObjects>();
  std::erase_if(objects->byAddress,
                [&](const auto& entry) { return entry.second->device == &device; });
  noteAddressesReusable();
}

}  // namespace chip::core
