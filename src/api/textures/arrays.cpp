// Arrays and mipmapped arrays.
#include "api/call.h"
#include "core/dispatch/allocations.h"

namespace {

std::shared_ptr<Array> describedArray(hipArray_const_t handle) {
  return ArrayHandles::get(handle, hipErrorInvalidHandle);
}

}  // namespace

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent,
                            unsigned flags) {
  return call([&] {
    hipArray_t& result = cleared(array);
    result = createArray(ElementFormat(at(format)), extent, flags);
  });
}

hipError_t hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* format, size_t width,
                          size_t height, unsigned flags) {
  const Alias alias;
  return hipMalloc3DArray(array, format, {width, height, 0}, flags);
}

hipError_t hipArray3DCreate(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* description) {
  return call([&] {
    hipArray_t& result = cleared(array);
    const auto& [width, height, depth, format, channels, flags] = at(description);
    result = createArray({format, channels}, {width, height, depth}, flags);
  });
}

hipError_t hipArrayCreate(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* description) {
  return call([&] {
    hipArray_t& result = cleared(array);
    const auto& [width, height, format, channels] = at(description);
    result = createArray({format, channels}, {width, height, 0}, 0);
  });
}

hipError_t hipArrayDestroy(hipArray_t array) {
  return release([&] {
    require(array);
    destroyArray(array);
  });
}

hipError_t hipFreeArray(hipArray_t array) {
  const Alias alias;
  return array ? hipArrayDestroy(array) : hipSuccess;
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned* flags,
                           hipArray_t handle) {
  return call([&] {
    const std::shared_ptr<Array> array = describedArray(handle);
    setIfWanted(format, array->format().description());
    setIfWanted(extent, array->extent());
    setIfWanted(flags, array->flags());
  });
}

hipError_t hipGetChannelDesc(hipChannelFormatDesc* format, hipArray_const_t array) {
  return call([&] { at(format) = describedArray(array)->format().description(); });
}

hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR* description, hipArray_t handle) {
  return call([&] {
    const std::shared_ptr<Array> array = describedArray(handle);
    const auto [width, height, depth] = array->extent();
    at(description) = {
        width,         height, depth, array->format().arrayFormat(), array->format().channels,
        array->flags()};
  });
}

hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR* description, hipArray_t handle) {
  return call([&] {
    const std::shared_ptr<Array> array = describedArray(handle);
    at(description) = {array->extent().width, array->extent().height, array->format().arrayFormat(),
                       array->format().channels};
  });
}

hipError_t hipMallocMipmappedArray(hipMipmappedArray_t* mipmap, const hipChannelFormatDesc* format,
                                   hipExtent extent, unsigned levels, unsigned flags) {
  return call([&] {
    hipMipmappedArray_t& result = cleared(mipmap);
    result = createMipmap(ElementFormat(at(format)), extent, flags, levels);
  });
}

hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t* mipmap, HIP_ARRAY3D_DESCRIPTOR* description,
                                   unsigned levels) {
  return call([&] {
    hipMipmappedArray_t& result = cleared(mipmap);
    const auto& [width, height, depth, format, channels, flags] = at(description);
    result = createMipmap({format, channels}, {width, height, depth}, flags, levels);
  });
}

hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t mipmap) {
  return release([&] {
    require(mipmap);
    destroyMipmap(mipmap);
  });
}

hipError_t hipFreeMipmappedArray(hipMipmappedArray_t mipmap) {
  const Alias alias;
  return mipmap ? hipMipmappedArrayDestroy(mipmap) : hipSuccess;
}

hipError_t hipGetMipmappedArrayLevel(hipArray_t* array, hipMipmappedArray_const_t handle,
                                     unsigned level) {
  return call([&] {
    const std::shared_ptr<MipmappedArray> mipmap =
        MipmapHandles::get(handle, hipErrorInvalidHandle);
    require(level < mipmap->handles.size());
    at(array) = mipmap->handles[level];
  });
}

hipError_t hipMipmappedArrayGetLevel(hipArray_t* array, hipMipmappedArray_t mipmap,
                                     unsigned level) {
  const Alias alias;
  return hipGetMipmappedArrayLevel(array, mipmap, level);
}
