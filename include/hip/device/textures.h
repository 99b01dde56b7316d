// Reading textures: tex2D<float4>(object, x, y), tex2D(&result, object, x, y), or tex2D(reference,
// x, y).
#pragma once

#include <hip/api/texture_references.h>
#include <hip/device/sampling.h>

// Outside the texture it reads zeros.
template <class T>
__HIP_SAMPLING T tex1Dfetch(hipTextureObject_t texture, int x) {
  using Result = __hip::Result<T>;
  const __hip_surface& level = __hip::levelOf(texture, 0);
  if (x < 0 || x >= level.size[0]) return Result::from({});
  return Result::from(
      __hip::texelAt<typename Result::Value, Result::kChannels>(texture, level, x, 0, 0));
}

// One channel of each of the four texels that a filter would blend.
template <class T>
__HIP_SAMPLING T tex2Dgather(hipTextureObject_t texture, float x, float y, int channel = 0) {
  using Value = typename __hip::Result<T>::Value;
  const __hip_surface& level = __hip::levelOf(texture, 0);
  const __hip::Span across = __hip::spanOf(texture, level, __hip::onPlane(x, y), 0, true);
  const __hip::Span up = __hip::spanOf(texture, level, __hip::onPlane(x, y), 1, true);
  __hip::Texel<Value> corners;
  for (int corner = 0; corner < 4; ++corner) {
    const int column = across.index[corner == 1 || corner == 2];
    corners.channel[corner] =
        __hip::texelAt<Value, 4>(texture, level, column, up.index[corner < 2], 0)
            .channel[channel & 3];
  }
  return __hip::Result<T>::from(corners);
}

template <class T>
__HIP_SAMPLING T tex1D(hipTextureObject_t texture, float x) {
  return __hip::sample<T>(texture, __hip::onLine(x));
}

template <class T>
__HIP_SAMPLING T tex1DLod(hipTextureObject_t texture, float x, float level) {
  return __hip::sampleMipmap<T>(texture, __hip::onLine(x), level);
}

template <class T>
__HIP_SAMPLING T tex1DGrad(hipTextureObject_t texture, float x, float dx, float dy) {
  return tex1DLod<T>(texture, x, __hip::levelOfSteps(texture, {dx, 0, 0}, {dy, 0, 0}));
}

template <class T>
__HIP_SAMPLING T tex2D(hipTextureObject_t texture, float x, float y) {
  return __hip::sample<T>(texture, __hip::onPlane(x, y));
}

template <class T>
__HIP_SAMPLING T tex2DLod(hipTextureObject_t texture, float x, float y, float level) {
  return __hip::sampleMipmap<T>(texture, __hip::onPlane(x, y), level);
}

template <class T>
__HIP_SAMPLING T tex2DGrad(hipTextureObject_t texture, float x, float y, float2 dx, float2 dy) {
  return tex2DLod<T>(texture, x, y, __hip::levelOfSteps(texture, {dx.x, dx.y, 0}, {dy.x, dy.y, 0}));
}

template <class T>
__HIP_SAMPLING T tex3D(hipTextureObject_t texture, float x, float y, float z) {
  return __hip::sample<T>(texture, __hip::inVolume(x, y, z));
}

template <class T>
__HIP_SAMPLING T tex3DLod(hipTextureObject_t texture, float x, float y, float z, float level) {
  return __hip::sampleMipmap<T>(texture, __hip::inVolume(x, y, z), level);
}

template <class T>
__HIP_SAMPLING T tex3DGrad(hipTextureObject_t texture, float x, float y, float z, float4 dx,
                           float4 dy) {
  return tex3DLod<T>(texture, x, y, z,
                     __hip::levelOfSteps(texture, {dx.x, dx.y, dx.z}, {dy.x, dy.y, dy.z}));
}

template <class T>
__HIP_SAMPLING T tex1DLayered(hipTextureObject_t texture, float x, int layer) {
  return __hip::sample<T>(texture, __hip::onLine(x, layer));
}

template <class T>
__HIP_SAMPLING T tex1DLayeredLod(hipTextureObject_t texture, float x, int layer, float level) {
  return __hip::sampleMipmap<T>(texture, __hip::onLine(x, layer), level);
}

template <class T>
__HIP_SAMPLING T tex1DLayeredGrad(hipTextureObject_t texture, float x, int layer, float dx,
                                  float dy) {
  return tex1DLayeredLod<T>(texture, x, layer,
                            __hip::levelOfSteps(texture, {dx, 0, 0}, {dy, 0, 0}));
}

template <class T>
__HIP_SAMPLING T tex2DLayered(hipTextureObject_t texture, float x, float y, int layer) {
  return __hip::sample<T>(texture, __hip::onPlane(x, y, layer));
}

template <class T>
__HIP_SAMPLING T tex2DLayeredLod(hipTextureObject_t texture, float x, float y, int layer,
                                 float level) {
  return __hip::sampleMipmap<T>(texture, __hip::onPlane(x, y, layer), level);
}

template <class T>
__HIP_SAMPLING T tex2DLayeredGrad(hipTextureObject_t texture, float x, float y, int layer,
                                  float2 dx, float2 dy) {
  return tex2DLayeredLod<T>(texture, x, y, layer,
                            __hip::levelOfSteps(texture, {dx.x, dx.y, 0}, {dy.x, dy.y, 0}));
}

template <class T>
__HIP_SAMPLING T texCubemap(hipTextureObject_t texture, float x, float y, float z) {
  return __hip::sample<T>(texture, __hip::onCube(x, y, z, 0));
}

template <class T>
__HIP_SAMPLING T texCubemapLod(hipTextureObject_t texture, float x, float y, float z, float level) {
  return __hip::sampleMipmap<T>(texture, __hip::onCube(x, y, z, 0), level);
}

template <class T>
__HIP_SAMPLING T texCubemapLayered(hipTextureObject_t texture, float x, float y, float z,
                                   int layer) {
  return __hip::sample<T>(texture, __hip::onCube(x, y, z, layer));
}

template <class T>
__HIP_SAMPLING T texCubemapLayeredLod(hipTextureObject_t texture, float x, float y, float z,
                                      int layer, float level) {
  return __hip::sampleMipmap<T>(texture, __hip::onCube(x, y, z, layer), level);
}

template <class T>
__HIP_SAMPLING T texCubemapLayeredGrad(hipTextureObject_t texture, float x, float y, float z,
                                       int layer, float4 dx, float4 dy) {
  return texCubemapLayeredLod<T>(texture, x, y, z, layer,
                                 __hip::levelOnCube(texture, {x, y, z}, dx, dy));
}

template <class T>
__HIP_SAMPLING T texCubemapGrad(hipTextureObject_t texture, float x, float y, float z, float4 dx,
                                float4 dy) {
  return texCubemapLayeredGrad<T>(texture, x, y, z, 0, dx, dy);
}

namespace __hip {

// What a texture reference reads: its elements, or as many floats if it normalizes them.
template <class T, hipTextureReadMode kMode>
struct Read {
  using Type = T;
};
template <class T>
struct Read<T, hipReadModeNormalizedFloat> {
  using Type = float;
};
template <class Channel, unsigned kCount>
struct Read<HIP_vector_type<Channel, kCount>, hipReadModeNormalizedFloat> {
  using Type = HIP_vector_type<float, kCount>;
};

}  // namespace __hip

template <class T, int kType, hipTextureReadMode kMode,
          class Channel = typename __hip::ChannelOf<typename __hip::Read<T, kMode>::Type>::Type>
__HIP_SAMPLING HIP_vector_type<Channel, 4> tex2Dgather(const texture<T, kType, kMode>& reference,
                                                       float x, float y, int channel = 0) {
  return tex2Dgather<HIP_vector_type<Channel, 4>>(reference.textureObject, x, y, channel);
}

template <class T>
__HIP_SAMPLING void tex2Dgather(T* result, hipTextureObject_t texture, float x, float y,
                                int channel = 0) {
  *result = tex2Dgather<T>(texture, x, y, channel);
}

#define __HIP_OTHER_FORMS(name)                                                                 \
  template <class T, class... Coordinates>                                                      \
  __HIP_SAMPLING void name(T* result, hipTextureObject_t object, Coordinates... coordinates) {  \
    *result = name<T>(object, coordinates...);                                                  \
  }                                                                                             \
  template <class T, int kType, hipTextureReadMode kMode, class... Coordinates>                 \
  __HIP_SAMPLING typename __hip::Read<T, kMode>::Type name(                                     \
      const texture<T, kType, kMode>& reference, Coordinates... coordinates) {                  \
    return name<typename __hip::Read<T, kMode>::Type>(reference.textureObject, coordinates...); \
  }

__HIP_OTHER_FORMS(tex1Dfetch)
__HIP_OTHER_FORMS(tex1D)
__HIP_OTHER_FORMS(tex1DLod)
__HIP_OTHER_FORMS(tex1DGrad)
__HIP_OTHER_FORMS(tex2D)
__HIP_OTHER_FORMS(tex2DLod)
__HIP_OTHER_FORMS(tex2DGrad)
__HIP_OTHER_FORMS(tex3D)
__HIP_OTHER_FORMS(tex3DLod)
__HIP_OTHER_FORMS(tex3DGrad)
__HIP_OTHER_FORMS(tex1DLayered)
__HIP_OTHER_FORMS(tex1DLayeredLod)
__HIP_OTHER_FORMS(tex1DLayeredGrad)
__HIP_OTHER_FORMS(tex2DLayered)
__HIP_OTHER_FORMS(tex2DLayeredLod)
__HIP_OTHER_FORMS(tex2DLayeredGrad)
__HIP_OTHER_FORMS(texCubemap)
__HIP_OTHER_FORMS(texCubemapLod)
__HIP_OTHER_FORMS(texCubemapLayered)
__HIP_OTHER_FORMS(texCubemapLayeredLod)
__HIP_OTHER_FORMS(texCubemapGrad)
__HIP_OTHER_FORMS(texCubemapLayeredGrad)

#undef __HIP_OTHER_FORMS
