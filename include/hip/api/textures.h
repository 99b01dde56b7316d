// Arrays, and the texture and surface objects that read them.
#pragma once

#include <hip/api/errors.h>
#include <hip/surface_types.h>
#include <hip/texture_types.h>

#define hipArrayDefault 0x00
#define hipArrayLayered 0x01
#define hipArraySurfaceLoadStore 0x02
#define hipArrayCubemap 0x04
#define hipArrayTextureGather 0x08

__HIP_BEGIN_API

hipError_t hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* desc, size_t width,
                          size_t height __HIP_DEFAULT(0),
                          unsigned int flags __HIP_DEFAULT(hipArrayDefault));
hipError_t hipArrayCreate(hipArray_t* handle, const HIP_ARRAY_DESCRIPTOR* allocateArray);
hipError_t hipArrayDestroy(hipArray_t array);
hipError_t hipArray3DCreate(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* allocateArray);
hipError_t hipFreeArray(hipArray_t array);
hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* desc, hipExtent extent,
                            unsigned int flags);
hipError_t hipArrayGetInfo(hipChannelFormatDesc* desc, hipExtent* extent, unsigned int* flags,
                           hipArray_t array);
hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR* arrayDescriptor, hipArray_t array);
hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR* arrayDescriptor, hipArray_t array);
hipError_t hipCreateTextureObject(hipTextureObject_t* texObject, const hipResourceDesc* resDesc,
                                  const hipTextureDesc* texDesc,
                                  const hipResourceViewDesc* resViewDesc);
hipError_t hipDestroyTextureObject(hipTextureObject_t textureObject);
hipError_t hipGetChannelDesc(hipChannelFormatDesc* desc, hipArray_const_t array);
hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc* resDesc,
                                           hipTextureObject_t textureObject);
hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc* resViewDesc,
                                               hipTextureObject_t textureObject);
hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc* texDesc,
                                          hipTextureObject_t textureObject);
hipError_t hipTexObjectCreate(hipTextureObject_t* texObject, const HIP_RESOURCE_DESC* resDesc,
                              const HIP_TEXTURE_DESC* texDesc,
                              const HIP_RESOURCE_VIEW_DESC* resViewDesc);
hipError_t hipTexObjectDestroy(hipTextureObject_t texObject);
hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC* resDesc, hipTextureObject_t texObject);
hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* resViewDesc,
                                           hipTextureObject_t texObject);
hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC* texDesc, hipTextureObject_t texObject);
hipError_t hipMallocMipmappedArray(hipMipmappedArray_t* mipmappedArray,
                                   const hipChannelFormatDesc* desc, hipExtent extent,
                                   unsigned int numLevels, unsigned int flags __HIP_DEFAULT(0));
hipError_t hipFreeMipmappedArray(hipMipmappedArray_t mipmappedArray);
hipError_t hipGetMipmappedArrayLevel(hipArray_t* levelArray,
                                     hipMipmappedArray_const_t mipmappedArray, unsigned int level);
hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t* handle,
                                   HIP_ARRAY3D_DESCRIPTOR* mipmappedArrayDesc,
                                   unsigned int numMipmapLevels);
hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t mipmappedArray);
hipError_t hipMipmappedArrayGetLevel(hipArray_t* levelArray, hipMipmappedArray_t mipMappedArray,
                                     unsigned int level);
hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surfObject, const hipResourceDesc* resDesc);
hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surfaceObject);

__HIP_END_API
