// Describes the elements of an array or texture.
#pragma once

#include <hip/driver_types.h>
#include <hip/hip_vector_types.h>

__HIP_BEGIN_API

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind);

__HIP_END_API

#ifdef __cplusplus
namespace __hip {

// The type of one channel: T itself, or that of a vector's x.
template <class T, class = void>
struct ChannelOf {
  using Type = T;
};
template <class T>
struct ChannelOf<T, decltype(void(sizeof(T::x)))> {
  using Type = decltype(T::x);
};

constexpr hipChannelFormatDesc channels(int count, int bits, hipChannelFormatKind kind) {
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

template <class Channel>
constexpr hipChannelFormatKind kindOf() {
  return Channel(0.5f) != Channel(0) ? hipChannelFormatKindFloat
         : Channel(-1) < Channel(1)  ? hipChannelFormatKindSigned
                                     : hipChannelFormatKindUnsigned;
}

}  // namespace __hip

template <class T>
inline hipChannelFormatDesc hipCreateChannelDesc() {
  using Channel = typename __hip::ChannelOf<T>::Type;
  constexpr int kBytes = sizeof(Channel);
  if (kBytes > 4) return __hip::channels(0, 0, hipChannelFormatKindNone);
  return __hip::channels(int(sizeof(T)) / kBytes, 8 * kBytes, __hip::kindOf<Channel>());
}

inline hipChannelFormatDesc hipCreateChannelDescHalf() {
  return __hip::channels(1, 16, hipChannelFormatKindFloat);
}
inline hipChannelFormatDesc hipCreateChannelDescHalf1() { return hipCreateChannelDescHalf(); }
inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
  return __hip::channels(2, 16, hipChannelFormatKindFloat);
}
inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
  return __hip::channels(4, 16, hipChannelFormatKindFloat);
}
#endif
