// Samples a texture by arithmetic on ordinary memory, so that every driver gives a GPU's answer.
#pragma once

#include <hip/api/texture_layout.h>

#define __HIP_SAMPLING __device__ inline __attribute__((always_inline))

namespace __hip {

// Up to four channels: floats if the kernel asked for floats, and otherwise integers.
template <class Value>
struct Texel {
  Value channel[4];
};

// Where to sample. The first `dimensions` coordinates are filtered; the third may be a layer.
struct Place {
  int dimensions;
  float coordinate[3];
  int layer;
  bool isCubeFace;  // its coordinates are normalized and clamped, whatever the texture says
};

template <class Channel>
struct ValueFor {
  using Type = int;
};
template <>
struct ValueFor<float> {
  using Type = float;
};

__HIP_SAMPLING const __hip_surface& levelOf(hipTextureObject_t texture, int level) {
  return reinterpret_cast<const __hip_surface*>(texture + 1)[level];
}

__HIP_SAMPLING int clamped(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}

__HIP_SAMPLING int readChannel(hipTextureObject_t texture, const char* texel, int index) {
  const bool isSigned = texture->kind == hipChannelFormatKindSigned;
  if (texture->channelBytes == 4) return reinterpret_cast<const int*>(texel)[index];
  if (texture->channelBytes == 1)
    return isSigned ? int(int8_t(texel[index])) : uint8_t(texel[index]);
  const uint16_t bits = reinterpret_cast<const uint16_t*>(texel)[index];
  return isSigned ? int(int16_t(bits)) : bits;
}

__HIP_SAMPLING float fromHalfBits(int bits) {
  const int exponent = bits >> 10 & 31;
  const int shifted = (bits & 0x7fff) << 13;
  const float size = exponent == 0
                         ? float(bits & 0x3ff) / float(1 << 24)
                         : __builtin_bit_cast(float, exponent == 31 ? shifted | 0x7f800000
                                                                    : shifted + (112 << 23));
  return bits & 0x8000 ? -size : size;
}

__HIP_SAMPLING void decode(hipTextureObject_t, int bits, int, int& value) { value = bits; }

__HIP_SAMPLING void decode(hipTextureObject_t texture, int bits, int index, float& value) {
  const int bytes = texture->channelBytes;
  if (bytes == 4) {
    value = __builtin_bit_cast(float, bits);
  } else if (texture->kind == hipChannelFormatKindFloat) {
    value = fromHalfBits(bits);
  } else if (texture->kind == hipChannelFormatKindSigned) {
    value = __builtin_fmaxf(float(bits) / (bytes == 1 ? 127.0f : 32767.0f), -1.0f);
  } else {
    value = float(bits) / (bytes == 1 ? 255.0f : 65535.0f);
    if (!texture->sampling.sRGB || bytes != 1 || index == 3) return;
    value = value <= 0.04045f ? value / 12.92f : __powf((value + 0.055f) / 1.055f, 2.4f);
  }
}

// A negative index means the border. Only the first kChannels are read.
template <class Value, int kChannels>
__HIP_SAMPLING Texel<Value> texelAt(hipTextureObject_t texture, const __hip_surface& level, int x,
                                    int y, int z) {
  Texel<Value> texel = {};
  const char* start =
      level.texels + z * level.slicePitch + y * level.rowPitch + int64_t(x) * level.texelBytes;
  for (int index = 0; index < kChannels; ++index) {
    if ((x | y | z) < 0) {
      texel.channel[index] = Value(texture->sampling.borderColor[index]);
    } else if (index < texture->channels) {
      decode(texture, readChannel(texture, start, index), index, texel.channel[index]);
    }
  }
  return texel;
}

__HIP_SAMPLING int addressed(int index, int size, hipTextureAddressMode mode) {
  if (index >= 0 && index < size) return index;
  if (mode == hipAddressModeClamp) return index < 0 ? 0 : size - 1;
  if (mode == hipAddressModeBorder) return -1;
  const int period = mode == hipAddressModeWrap ? size : 2 * size;
  const int inPeriod = (index % period + period) % period;
  return inPeriod < size ? inPeriod : period - 1 - inPeriod;
}

// The two texels along one axis, and the second one's weight.
struct Span {
  int index[2];
  float weight;
};

// GPUs keep eight bits of a filter's weight.
__HIP_SAMPLING float roundedWeight(float weight) {
  return __builtin_floorf(weight * 256 + 0.5f) / 256;
}

__HIP_SAMPLING Span spanOf(hipTextureObject_t texture, const __hip_surface& level,
                           const Place& place, int axis, bool filters) {
  const int size = level.size[axis];
  if (axis >= place.dimensions) {
    const int index = axis == 2 ? clamped(place.layer, 0, size - 1) : 0;
    return {{index, index}, 0};
  }
  const bool isNormalized = texture->sampling.normalizedCoords || place.isCubeFace;
  hipTextureAddressMode mode = texture->sampling.addressMode[axis];
  if (place.isCubeFace || (!isNormalized && mode != hipAddressModeBorder))
    mode = hipAddressModeClamp;

  constexpr float kFarthest = 1 << 30;
  float position = place.coordinate[axis] * (isNormalized ? float(size) : 1.0f);
  position =
      position == position ? __builtin_fminf(__builtin_fmaxf(position, -kFarthest), kFarthest) : 0;
  if (filters) position -= 0.5f;
  const float first = __builtin_floorf(position);
  return {{addressed(int(first), size, mode), addressed(int(first) + 1, size, mode)},
          filters ? roundedWeight(position - first) : 0};
}

template <class Value, int kChannels>
__HIP_SAMPLING void addWeighted(Texel<Value>& sum, const Texel<Value>& texel, float weight) {
  for (int index = 0; index < kChannels; ++index)
    sum.channel[index] += Value(weight * float(texel.channel[index]));
}

template <class Value, int kChannels>
__HIP_SAMPLING Texel<Value> sampleLevel(hipTextureObject_t texture, int number,
                                        const Place& place) {
  const __hip_surface& level = levelOf(texture, number);
  const bool filters =
      __is_same(Value, float) && texture->sampling.filterMode == hipFilterModeLinear;
  const Span x = spanOf(texture, level, place, 0, filters);
  const Span y = spanOf(texture, level, place, 1, filters);
  const Span z = spanOf(texture, level, place, 2, filters);
  if (!filters)
    return texelAt<Value, kChannels>(texture, level, x.index[0], y.index[0], z.index[0]);

  Texel<Value> sum = {};
  for (int corner = 0; corner < 1 << place.dimensions; ++corner) {
    const bool right = corner & 1, up = corner & 2, back = corner & 4;
    const float weight = (right ? x.weight : 1 - x.weight) * (up ? y.weight : 1 - y.weight) *
                         (back ? z.weight : 1 - z.weight);
    if (weight == 0) continue;
    addWeighted<Value, kChannels>(
        sum,
        texelAt<Value, kChannels>(texture, level, right ? x.index[1] : x.index[0],
                                  up ? y.index[1] : y.index[0], back ? z.index[1] : z.index[0]),
        weight);
  }
  return sum;
}

// The type that a kernel asks for.
template <class T>
struct Result {
  using Channel = typename ChannelOf<T>::Type;
  using Value = typename ValueFor<Channel>::Type;
  static constexpr int kChannels = sizeof(T) / sizeof(decltype(Channel()));
  static_assert(sizeof(Channel) <= 4, "a texture's channels have at most 32 bits");

  static __HIP_SAMPLING T from(const Texel<Value>& texel) {
    Channel channels[kChannels];
    for (int index = 0; index < kChannels; ++index) channels[index] = Channel(texel.channel[index]);
    return __builtin_bit_cast(T, channels);
  }
};

template <class T>
__HIP_SAMPLING T sample(hipTextureObject_t texture, const Place& place) {
  return Result<T>::from(
      sampleLevel<typename Result<T>::Value, Result<T>::kChannels>(texture, 0, place));
}

template <class T>
__HIP_SAMPLING T sampleMipmap(hipTextureObject_t texture, const Place& place, float level) {
  using Value = typename Result<T>::Value;
  constexpr int kChannels = Result<T>::kChannels;
  const hipTextureDesc& sampling = texture->sampling;
  level = __builtin_fminf(
      __builtin_fmaxf(level + sampling.mipmapLevelBias, sampling.minMipmapLevelClamp),
      sampling.maxMipmapLevelClamp);
  level = __builtin_fminf(__builtin_fmaxf(level, 0), float(texture->levels - 1));
  const bool blends = __is_same(Value, float) && sampling.mipmapFilterMode == hipFilterModeLinear;
  const int lower = int(blends ? level : level + 0.5f);
  const float weight = blends ? roundedWeight(level - float(lower)) : 0;
  const Texel<Value> first = sampleLevel<Value, kChannels>(texture, lower, place);
  if (weight == 0) return Result<T>::from(first);
  Texel<Value> sum = {};
  addWeighted<Value, kChannels>(sum, first, 1 - weight);
  addWeighted<Value, kChannels>(sum, sampleLevel<Value, kChannels>(texture, lower + 1, place),
                                weight);
  return Result<T>::from(sum);
}

// The level at which the longer of two steps is one texel.
__HIP_SAMPLING float levelOfTexelSteps(float3 one, float3 other) {
  return 0.5f * __log2f(__builtin_fmaxf(one.x * one.x + one.y * one.y + one.z * one.z,
                                        other.x * other.x + other.y * other.y + other.z * other.z));
}

__HIP_SAMPLING float levelOfSteps(hipTextureObject_t texture, float3 one, float3 other) {
  const int32_t* size = levelOf(texture, 0).size;
  const float3 scale =
      texture->sampling.normalizedCoords ? float3(size[0], size[1], size[2]) : float3(1, 1, 1);
  return levelOfTexelSteps(one * scale, other * scale);
}

__HIP_SAMPLING int majorAxis(float x, float y, float z) {
  const float sizeX = __builtin_fabsf(x), sizeY = __builtin_fabsf(y), sizeZ = __builtin_fabsf(z);
  return sizeZ >= sizeX && sizeZ >= sizeY ? 2 : sizeY >= sizeX ? 1 : 0;
}

// The steps change the direction, and count as far as they move its point on the face.
__HIP_SAMPLING float levelOnCube(hipTextureObject_t texture, float3 direction, float4 dx,
                                 float4 dy) {
  const int axis = majorAxis(direction.x, direction.y, direction.z);
  const float3 one(dx.x, dx.y, dx.z), other(dy.x, dy.y, dy.z);
  const float scale = 0.5f * float(levelOf(texture, 0).size[0]) / direction[axis];
  return levelOfTexelSteps((one - direction * (one[axis] / direction[axis])) * scale,
                           (other - direction * (other[axis] / direction[axis])) * scale);
}

// The faces are +x, -x, +y, -y, +z and -z.
__HIP_SAMPLING Place onCube(float x, float y, float z, int layer) {
  const int axis = majorAxis(x, y, z);
  const float major = axis == 0 ? x : axis == 1 ? y : z;
  const float sign = major < 0 ? -1.0f : 1.0f;
  const float s = axis == 0 ? -z * sign : axis == 1 ? x : x * sign;
  const float t = axis == 1 ? z * sign : -y;
  const float scale = 0.5f / (major * sign);
  return {2, {s * scale + 0.5f, t * scale + 0.5f, 0}, 6 * layer + 2 * axis + (major < 0), true};
}

__HIP_SAMPLING Place onLine(float x, int layer = 0) { return {1, {x, 0, 0}, layer, false}; }
__HIP_SAMPLING Place onPlane(float x, float y, int layer = 0) {
  return {2, {x, y, 0}, layer, false};
}
__HIP_SAMPLING Place inVolume(float x, float y, float z) { return {3, {x, y, z}, 0, false}; }

}  // namespace __hip
