// HIP describes copies and memsets in many forms. Each becomes a checked operation,
// which a stream can run or a graph can hold.
#pragma once

#include "core/graphs/operation.h"

namespace chip::core {

CopyOperation linearCopy(void* to, const void* from, size_t bytes, hipMemcpyKind kind);
CopyOperation pitchedCopy(void* to, size_t toPitch, const void* from, size_t fromPitch,
                          size_t rowBytes, size_t rows, hipMemcpyKind kind);
CopyOperation volumeCopy(const hipMemcpy3DParms& parameters);
CopyOperation driverCopy(const HIP_MEMCPY3D& parameters);
CopyOperation driverCopy(const hip_Memcpy2D& parameters);
HIP_MEMCPY3D driverFormOf(const CopyOperation& operation);

CopyOperation copyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                           hipMemcpyKind kind);
CopyOperation copyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                             hipMemcpyKind kind);

// The address of a rectangle in an array, with offsets and width in bytes.
backend::Strided rectangleIn(hipArray_const_t array, size_t x, size_t y, size_t rowBytes,
                             size_t rows);
// The address of a run of bytes in an array, which may wrap from row to row.
void* runIn(hipArray_const_t array, size_t x, size_t y, size_t bytes);

FillOperation fillOperation(const hipMemsetParams& parameters);
hipMemsetParams parametersOf(const FillOperation& operation);

CopyOperation copyToRectangle(hipArray_t array, size_t x, size_t y, const void* from, size_t pitch,
                              size_t width, size_t height, hipMemcpyKind kind);
CopyOperation copyFromRectangle(void* to, size_t pitch, hipArray_const_t array, size_t x, size_t y,
                                size_t width, size_t height, hipMemcpyKind kind);
CopyOperation peerCopy(void* to, int toDevice, const void* from, int fromDevice, size_t bytes);
Fill linearFill(void* to, uint32_t value, size_t count, size_t elementBytes);
Fill pitchedFill(const hipPitchedPtr& to, int value, const hipExtent& size);
FillOperation driverFill(const HIP_MEMSET_NODE_PARAMS& fill);

}  // namespace chip::core
