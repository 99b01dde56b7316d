// Kernels that read textures and surfaces.
#pragma once

#include <hip/hip_runtime_api.h>

enum class Lookup {
  Fetch,
  Line,
  Plane,
  Volume,
  LineLayer,
  PlaneLayer,
  Cube,
  Gather,
  Level,
  Gradient,
  CubeGradient
};

// Coordinates come first in `at`, then the layer, level or step.
__global__ void sampleFloats(float4* out, hipTextureObject_t texture, Lookup lookup, float4 at);
__global__ void sampleIntegers(short2* out, hipTextureObject_t texture, float x);
// Adds one to an int of a volume, and gives its old value.
__global__ void bumpSurface(int* old, hipSurfaceObject_t surface, int3 at, int boundaryMode);
__global__ void sampleReference(float* out, float x, float y);

// A texture<unsigned char, 2, hipReadModeNormalizedFloat>.
textureReference& planeReference();
