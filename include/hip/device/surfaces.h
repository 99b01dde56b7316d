// Reading and writing surfaces. As in CUDA, x counts bytes.
#pragma once

#include <hip/device/sampling.h>
#include <hip/surface_types.h>

namespace __hip {

// Null if the access is outside the surface and the mode says to drop it.
template <class T>
__HIP_SAMPLING T* surfaceAddress(hipSurfaceObject_t surface, int x, int y, int z, int mode) {
  const int lastX = surface->size[0] * surface->texelBytes - int(sizeof(T));
  const int insideX = clamped(x, 0, lastX);
  const int insideY = clamped(y, 0, surface->size[1] - 1);
  const int insideZ = clamped(z, 0, surface->size[2] - 1);
  if ((insideX != x || insideY != y || insideZ != z) && mode != hipBoundaryModeClamp) {
    if (mode == hipBoundaryModeTrap) abort();
    return nullptr;
  }
  return reinterpret_cast<T*>(surface->texels + insideZ * surface->slicePitch +
                              insideY * surface->rowPitch + insideX);
}

}  // namespace __hip

#define __HIP_LIST(...) __VA_ARGS__
#define __HIP_SURFACE_ACCESS(name, parameters, position)                                       \
  template <class T>                                                                           \
  __HIP_SAMPLING T name##read(hipSurfaceObject_t surface, __HIP_LIST parameters,               \
                              int mode = hipBoundaryModeZero) {                                \
    const T* address = __hip::surfaceAddress<T>(surface, __HIP_LIST position, mode);           \
    return address ? *address : T();                                                           \
  }                                                                                            \
  template <class T>                                                                           \
  __HIP_SAMPLING void name##read(T* result, hipSurfaceObject_t surface, __HIP_LIST parameters, \
                                 int mode = hipBoundaryModeZero) {                             \
    const T* address = __hip::surfaceAddress<T>(surface, __HIP_LIST position, mode);           \
    *result = address ? *address : T();                                                        \
  }                                                                                            \
  template <class T>                                                                           \
  __HIP_SAMPLING void name##write(T value, hipSurfaceObject_t surface, __HIP_LIST parameters,  \
                                  int mode = hipBoundaryModeZero) {                            \
    if (T *address = __hip::surfaceAddress<T>(surface, __HIP_LIST position, mode))             \
      *address = value;                                                                        \
  }

__HIP_SURFACE_ACCESS(surf1D, (int x), (x, 0, 0))
__HIP_SURFACE_ACCESS(surf2D, (int x, int y), (x, y, 0))
__HIP_SURFACE_ACCESS(surf3D, (int x, int y, int z), (x, y, z))
__HIP_SURFACE_ACCESS(surf1DLayered, (int x, int layer), (x, 0, layer))
__HIP_SURFACE_ACCESS(surf2DLayered, (int x, int y, int layer), (x, y, layer))
__HIP_SURFACE_ACCESS(surfCubemap, (int x, int y, int face), (x, y, face))
__HIP_SURFACE_ACCESS(surfCubemapLayered, (int x, int y, int layerFace), (x, y, layerFace))

#undef __HIP_SURFACE_ACCESS
#undef __HIP_LIST
