// HIP describes copies and memsets in many forms. Each becomes the one that core runs.
#pragma once

#include "core/graphs/operation.h"

namespace chip::api {

using core::CopyOperation;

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

core::FillOperation fillOperation(const hipMemsetParams& parameters);
hipMemsetParams parametersOf(const core::FillOperation& operation);

// As hipMemcpy, in the given stream, and as hipMemcpyAsync.
void copyBlocking(const CopyOperation& operation, hipStream_t stream = nullptr);
void copyInStream(const CopyOperation& operation, hipStream_t stream);

}  // namespace chip::api
