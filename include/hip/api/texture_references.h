// Texture references, the older way to bind a texture.
#pragma once

#include <hip/api/errors.h>
#include <hip/texture_types.h>

__HIP_BEGIN_API

hipError_t hipModuleGetTexRef(textureReference** texRef, hipModule_t module, const char* name);
hipError_t hipBindTextureToMipmappedArray(const textureReference* tex,
                                          hipMipmappedArray_const_t mipmappedArray,
                                          const hipChannelFormatDesc* desc);
hipError_t hipGetTextureReference(const textureReference** texref, const void* symbol);
hipError_t hipTexRefGetBorderColor(float* borderColor, const textureReference* texRef);
hipError_t hipTexRefGetArray(hipArray_t* array, const textureReference* texRef);
hipError_t hipTexRefSetAddressMode(textureReference* texRef, int dim, hipTextureAddressMode am);
hipError_t hipTexRefSetArray(textureReference* tex, hipArray_const_t array, unsigned int flags);
hipError_t hipTexRefSetFilterMode(textureReference* texRef, hipTextureFilterMode fm);
hipError_t hipTexRefSetFlags(textureReference* texRef, unsigned int flags);
hipError_t hipTexRefSetFormat(textureReference* texRef, hipArray_Format fmt,
                              int numPackedComponents);
hipError_t hipBindTexture(size_t* offset, const textureReference* tex, const void* pointer,
                          const hipChannelFormatDesc* desc, size_t size __HIP_DEFAULT(UINT_MAX));
hipError_t hipBindTexture2D(size_t* offset, const textureReference* tex, const void* pointer,
                            const hipChannelFormatDesc* desc, size_t width, size_t height,
                            size_t pitch);
hipError_t hipBindTextureToArray(const textureReference* tex, hipArray_const_t array,
                                 const hipChannelFormatDesc* desc);
hipError_t hipGetTextureAlignmentOffset(size_t* offset, const textureReference* texref);
hipError_t hipUnbindTexture(const textureReference* tex);
hipError_t hipTexRefGetAddress(hipDeviceptr_t* pointer, const textureReference* texRef);
hipError_t hipTexRefGetAddressMode(hipTextureAddressMode* pam, const textureReference* texRef,
                                   int dim);
hipError_t hipTexRefGetFilterMode(hipTextureFilterMode* pfm, const textureReference* texRef);
hipError_t hipTexRefGetFlags(unsigned int* flags, const textureReference* texRef);
hipError_t hipTexRefGetFormat(hipArray_Format* format, int* numChannels,
                              const textureReference* texRef);
hipError_t hipTexRefGetMaxAnisotropy(int* pmaxAnsio, const textureReference* texRef);
hipError_t hipTexRefGetMipmapFilterMode(hipTextureFilterMode* pfm, const textureReference* texRef);
hipError_t hipTexRefGetMipmapLevelBias(float* pbias, const textureReference* texRef);
hipError_t hipTexRefGetMipmapLevelClamp(float* pminMipmapLevelClamp, float* pmaxMipmapLevelClamp,
                                        const textureReference* texRef);
hipError_t hipTexRefGetMipMappedArray(hipMipmappedArray_t* array, const textureReference* texRef);
hipError_t hipTexRefSetAddress(size_t* byteOffset, textureReference* texRef, hipDeviceptr_t dptr,
                               size_t bytes);
hipError_t hipTexRefSetAddress2D(textureReference* texRef, const HIP_ARRAY_DESCRIPTOR* desc,
                                 hipDeviceptr_t dptr, size_t pitch);
hipError_t hipTexRefSetMaxAnisotropy(textureReference* texRef, unsigned int maxAniso);
hipError_t hipTexRefSetBorderColor(textureReference* texRef, float* borderColor);
hipError_t hipTexRefSetMipmapFilterMode(textureReference* texRef, hipTextureFilterMode fm);
hipError_t hipTexRefSetMipmapLevelBias(textureReference* texRef, float bias);
hipError_t hipTexRefSetMipmapLevelClamp(textureReference* texRef, float minMipMapLevelClamp,
                                        float maxMipMapLevelClamp);
hipError_t hipTexRefSetMipmappedArray(textureReference* texRef, hipMipmappedArray* mipmappedArray,
                                      unsigned int flags);

__HIP_END_API

#ifdef __cplusplus
#ifdef __HIP__
#define __HIP_TEXTURE_VARIABLE __attribute__((device_builtin_texture_type))
#else
#define __HIP_TEXTURE_VARIABLE
#endif

template <class T, int kType = hipTextureType1D,
          hipTextureReadMode kReadMode = hipReadModeElementType>
struct __HIP_TEXTURE_VARIABLE texture : textureReference {
  texture(int normalize = 0, hipTextureFilterMode filter = hipFilterModePoint,
          hipTextureAddressMode address = hipAddressModeClamp,
          hipChannelFormatDesc format = hipCreateChannelDesc<T>())
      : textureReference() {
    normalized = normalize;
    readMode = kReadMode;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = address;
    channelDesc = format;
  }
};

#undef __HIP_TEXTURE_VARIABLE

inline hipError_t hipBindTexture(size_t* offset, const textureReference& reference,
                                 const void* start, const hipChannelFormatDesc& format,
                                 size_t bytes = UINT_MAX) {
  return hipBindTexture(offset, &reference, start, &format, bytes);
}

inline hipError_t hipBindTexture(size_t* offset, const textureReference& reference,
                                 const void* start, size_t bytes = UINT_MAX) {
  return hipBindTexture(offset, &reference, start, &reference.channelDesc, bytes);
}

inline hipError_t hipBindTexture2D(size_t* offset, const textureReference& reference,
                                   const void* start, const hipChannelFormatDesc& format,
                                   size_t width, size_t height, size_t pitch) {
  return hipBindTexture2D(offset, &reference, start, &format, width, height, pitch);
}

inline hipError_t hipBindTexture2D(size_t* offset, const textureReference& reference,
                                   const void* start, size_t width, size_t height, size_t pitch) {
  return hipBindTexture2D(offset, &reference, start, &reference.channelDesc, width, height, pitch);
}

inline hipError_t hipBindTextureToArray(
    const textureReference& reference, hipArray_const_t array,
    const hipChannelFormatDesc& format = hipChannelFormatDesc()) {
  return hipBindTextureToArray(&reference, array, &format);
}

inline hipError_t hipBindTextureToMipmappedArray(
    const textureReference& reference, hipMipmappedArray_const_t mipmap,
    const hipChannelFormatDesc& format = hipChannelFormatDesc()) {
  return hipBindTextureToMipmappedArray(&reference, mipmap, &format);
}

inline hipError_t hipUnbindTexture(const textureReference& reference) {
  return hipUnbindTexture(&reference);
}
#endif
