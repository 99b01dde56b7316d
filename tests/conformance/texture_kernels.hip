#include <hip/hip_runtime.h>

#include "conformance/texture_kernels.h"

texture<unsigned char, hipTextureType2D, hipReadModeNormalizedFloat> plane;

textureReference& planeReference() { return plane; }

__global__ void sampleFloats(float4* out, hipTextureObject_t texture, Lookup lookup, float4 at) {
  if (lookup == Lookup::Fetch) tex1Dfetch(out, texture, int(at.x));
  if (lookup == Lookup::Line) out->x = tex1D<float>(texture, at.x);
  if (lookup == Lookup::Plane) *out = tex2D<float4>(texture, at.x, at.y);
  if (lookup == Lookup::Volume) out->x = tex3D<float>(texture, at.x, at.y, at.z);
  if (lookup == Lookup::LineLayer) out->x = tex1DLayered<float>(texture, at.x, at.y);
  if (lookup == Lookup::PlaneLayer) out->x = tex2DLayered<float>(texture, at.x, at.y, at.z);
  if (lookup == Lookup::Cube) out->x = texCubemap<float>(texture, at.x, at.y, at.z);
  if (lookup == Lookup::Gather) *out = tex2Dgather<float4>(texture, at.x, at.y);
  if (lookup == Lookup::Level) out->x = tex1DLod<float>(texture, at.x, at.y);
  if (lookup == Lookup::Gradient) out->x = tex1DGrad<float>(texture, at.x, at.y, 0);
  if (lookup == Lookup::CubeGradient)
    out->x = texCubemapGrad<float>(texture, at.x, 0, 0, float4(at.z, at.y, 0, 0), float4());
}

__global__ void sampleIntegers(short2* out, hipTextureObject_t texture, float x) {
  *out = tex1D<short2>(texture, x);
}

__global__ void bumpSurface(int* old, hipSurfaceObject_t surface, int3 at, int boundaryMode) {
  surf3Dread(old, surface, at.x * sizeof(int), at.y, at.z, boundaryMode);
  surf3Dwrite(*old + 1, surface, at.x * sizeof(int), at.y, at.z, boundaryMode);
}

__global__ void sampleReference(float* out, float x, float y) { *out = tex2D(plane, x, y); }
