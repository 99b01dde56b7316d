#include "core/graphs/copy_forms.h"

#include "core/devices/device_list.h"
#include "core/kernels/build_ahead.h"
#include "core/kernels/registry.h"
#include "core/memory/array.h"

namespace chip::core {
namespace {

using backend::Strided;

// Here and below, a position's x is in bytes.
Strided placeIn(const hipPitchedPtr& memory, const hipPos& position, const Extent& extent) {
  require(memory.ptr);
  const bool isOneRow = extent.rows <= 1 && extent.slices <= 1 && !position.y && !position.z;
  const size_t pitch = memory.pitch == 0 && isOneRow ? position.x + extent.rowBytes : memory.pitch;
  require(extent.rowBytes <= pitch, hipErrorInvalidPitchValue);
  require(position.x <= pitch - extent.rowBytes);
  const bool hasSlices = extent.slices > 1 || position.z;
  require(!hasSlices || (position.y <= memory.ysize && extent.rows <= memory.ysize - position.y));
  const size_t slicePitch = hasSlices ? checkedOffset(pitch, memory.ysize) : 0;
  const size_t offset =
      checkedOffset(position.z, slicePitch, checkedOffset(position.y, pitch, position.x));
  // An offset must not step from one allocation into the next.
  if (offset && !isEmpty(extent)) Region::find({memory.ptr}, {checkedOffset(1, offset, 1), 1, 1});
  return {static_cast<char*>(memory.ptr) + offset, pitch, slicePitch};
}

Strided placeIn(const Array& array, const hipPos& position, const Extent& extent) {
  const auto fits = [](size_t first, size_t count, size_t size) {
    return first <= size && count <= size - first;
  };
  require(fits(position.x, extent.rowBytes, array.rowBytes()) &&
          fits(position.y, extent.rows, array.rows()) &&
          fits(position.z, extent.slices, array.slices()));
  return placeIn(hipPitchedPtr{array.start(), array.rowBytes(), 0, array.rows()}, position, extent);
}

Strided placeIn(hipMemoryType type, const void* host, void* device, hipArray_t array, size_t pitch,
                size_t rows, const hipPos& position, const Extent& extent) {
  if (type == hipMemoryTypeArray) return placeIn(*ArrayHandles::get(array), position, extent);
  require(type == hipMemoryTypeHost || type == hipMemoryTypeDevice ||
          type == hipMemoryTypeManaged || type == hipMemoryTypeUnified);
  void* start = type == hipMemoryTypeHost ? const_cast<void*>(host) : device;
  require(!pitch || extent.rowBytes <= pitch);
  return placeIn(hipPitchedPtr{start, pitch ? pitch : extent.rowBytes + position.x, 0,
                               rows ? rows : extent.rows + position.y},
                 position, extent);
}

CopyOperation describedCopy(const Strided& to, const Strided& from, const Extent& extent,
                            hipMemcpyKind kind) {
  const auto pitched = [&](const Strided& side) {
    const size_t pitch = side.rowPitch ? side.rowPitch : extent.rowBytes;
    return hipPitchedPtr{side.start, pitch, extent.rowBytes,
                         side.slicePitch ? side.slicePitch / pitch : extent.rows};
  };
  return {checkedCopy(to, from, extent, kind),
          {.srcPtr = pitched(from),
           .dstPtr = pitched(to),
           .extent = {extent.rowBytes, extent.rows, extent.slices},
           .kind = kind}};
}

char* placeInSymbol(const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind,
                    hipMemcpyKind hostKind) {
  startBuildingAhead(currentDevice());
  const AllocationPtr variable = variableAt(currentDevice(), symbol);
  require(offset <= variable->bytes && bytes <= variable->bytes - offset);
  require(kind == hostKind || kind >= hipMemcpyDeviceToDevice, hipErrorInvalidMemcpyDirection);
  return variable->start + offset;
}

}  // namespace

CopyOperation linearCopy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return describedCopy({to}, {const_cast<void*>(from)}, {bytes, 1, 1}, kind);
}

CopyOperation pitchedCopy(void* to, size_t toPitch, const void* from, size_t fromPitch,
                          size_t rowBytes, size_t rows, hipMemcpyKind kind) {
  require(rowBytes <= toPitch && rowBytes <= fromPitch, hipErrorInvalidPitchValue);
  return describedCopy({to, toPitch}, {const_cast<void*>(from), fromPitch}, {rowBytes, rows, 1},
                       kind);
}

CopyOperation volumeCopy(const hipMemcpy3DParms& parameters) {
  require(!parameters.dstArray != !parameters.dstPtr.ptr &&
          !parameters.srcArray != !parameters.srcPtr.ptr);
  const auto toArray = parameters.dstArray ? ArrayHandles::get(parameters.dstArray) : nullptr;
  const auto fromArray = parameters.srcArray ? ArrayHandles::get(parameters.srcArray) : nullptr;
  // With an array on either side, the extent counts its elements.
  const size_t element = toArray     ? toArray->format().bytes()
                         : fromArray ? fromArray->format().bytes()
                                     : 1;
  require(!fromArray || fromArray->format().bytes() == element);
  const Extent extent{checkedOffset(parameters.extent.width, element), parameters.extent.height,
                      parameters.extent.depth};
  const auto place = [&](const std::shared_ptr<Array>& array, const hipPitchedPtr& memory,
                         const hipPos& position) {
    if (!array) return placeIn(memory, position, extent);
    return placeIn(*array, {checkedOffset(position.x, element), position.y, position.z}, extent);
  };
  const Strided to = place(toArray, parameters.dstPtr, parameters.dstPos);
  return {checkedCopy(to, place(fromArray, parameters.srcPtr, parameters.srcPos), extent,
                      parameters.kind),
          parameters};
}

CopyOperation driverCopy(const HIP_MEMCPY3D& copy) {
  const Extent extent{copy.WidthInBytes, copy.Height, copy.Depth};
  const Strided to =
      placeIn(copy.dstMemoryType, copy.dstHost, copy.dstDevice, copy.dstArray, copy.dstPitch,
              copy.dstHeight, {copy.dstXInBytes, copy.dstY, copy.dstZ}, extent);
  const Strided from =
      placeIn(copy.srcMemoryType, copy.srcHost, copy.srcDevice, copy.srcArray, copy.srcPitch,
              copy.srcHeight, {copy.srcXInBytes, copy.srcY, copy.srcZ}, extent);
  const bool toDevice = copy.dstMemoryType == hipMemoryTypeDevice;
  const bool fromDevice = copy.srcMemoryType == hipMemoryTypeDevice;
  const hipMemcpyKind kind = toDevice
                                 ? (fromDevice ? hipMemcpyDeviceToDevice : hipMemcpyHostToDevice)
                             : fromDevice ? hipMemcpyDeviceToHost
                                          : hipMemcpyDefault;
  return describedCopy(to, from, extent, kind);
}

CopyOperation driverCopy(const hip_Memcpy2D& copy) {
  return driverCopy(HIP_MEMCPY3D{.srcXInBytes = copy.srcXInBytes,
                                 .srcY = copy.srcY,
                                 .srcMemoryType = copy.srcMemoryType,
                                 .srcHost = copy.srcHost,
                                 .srcDevice = copy.srcDevice,
                                 .srcArray = copy.srcArray,
                                 .srcPitch = copy.srcPitch,
                                 .dstXInBytes = copy.dstXInBytes,
                                 .dstY = copy.dstY,
                                 .dstMemoryType = copy.dstMemoryType,
                                 .dstHost = copy.dstHost,
                                 .dstDevice = copy.dstDevice,
                                 .dstArray = copy.dstArray,
                                 .dstPitch = copy.dstPitch,
                                 .WidthInBytes = copy.WidthInBytes,
                                 .Height = copy.Height,
                                 .Depth = 1});
}

HIP_MEMCPY3D driverFormOf(const CopyOperation& operation) {
  const auto& [to, from, extent] = operation.copy;
  const auto typeOf = [](const Region& side) {
    return side.isOnDevice() ? hipMemoryTypeDevice : hipMemoryTypeHost;
  };
  const auto hostOf = [](const Region& side) { return side.isOnDevice() ? nullptr : side.start; };
  const auto deviceOf = [](const Region& side) { return side.isOnDevice() ? side.start : nullptr; };
  const auto rowsOf = [](const Region& side) {
    return side.rowPitch ? side.slicePitch / side.rowPitch : 0;
  };
  return {.srcMemoryType = typeOf(from),
          .srcHost = hostOf(from),
          .srcDevice = deviceOf(from),
          .srcPitch = from.rowPitch,
          .srcHeight = rowsOf(from),
          .dstMemoryType = typeOf(to),
          .dstHost = hostOf(to),
          .dstDevice = deviceOf(to),
          .dstPitch = to.rowPitch,
          .dstHeight = rowsOf(to),
          .WidthInBytes = extent.rowBytes,
          .Height = extent.rows,
          .Depth = extent.slices};
}

CopyOperation copyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                           hipMemcpyKind kind) {
  return linearCopy(placeInSymbol(symbol, bytes, offset, kind, hipMemcpyHostToDevice), from, bytes,
                    kind);
}

CopyOperation copyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                             hipMemcpyKind kind) {
  return linearCopy(to, placeInSymbol(symbol, bytes, offset, kind, hipMemcpyDeviceToHost), bytes,
                    kind);
}

Strided rectangleIn(hipArray_const_t handle, size_t x, size_t y, size_t rowBytes, size_t rows) {
  return placeIn(*ArrayHandles::get(handle, hipErrorInvalidHandle), {x, y, 0}, {rowBytes, rows, 1});
}

void* runIn(hipArray_const_t handle, size_t x, size_t y, size_t bytes) {
  const std::shared_ptr<Array> array = ArrayHandles::get(handle);
  const size_t offset = checkedOffset(y, array->rowBytes(), x);
  require(checkedOffset(1, offset, bytes) <= array->rowBytes() * array->rows() * array->slices());
  return array->start() + offset;
}

FillOperation fillOperation(const hipMemsetParams& parameters) {
  const size_t element = parameters.elementSize;
  require(parameters.dst && parameters.width && parameters.height &&
          (element == 1 || element == 2 || element == 4));
  const size_t rowBytes = checkedOffset(parameters.width, element);
  require(parameters.height == 1 || rowBytes <= parameters.pitch);
  FillOperation operation{checkedFill({parameters.dst, parameters.pitch},
                                      {rowBytes, parameters.height, 1}, parameters.value, element)};
  operation.fill.to.rowPitch =
      parameters.pitch;  // which one row does not need, but a query gives back
  return operation;
}

hipMemsetParams parametersOf(const FillOperation& operation) {
  const Fill& fill = operation.fill;
  const auto element = static_cast<unsigned>(fill.elementBytes);
  return {fill.to.start,
          element,
          fill.extent.rows * fill.extent.slices,
          fill.to.rowPitch,
          static_cast<unsigned>(fill.value),
          element ? fill.extent.rowBytes / element : 0};
}

CopyOperation copyToRectangle(hipArray_t array, size_t x, size_t y, const void* from, size_t pitch,
                              size_t width, size_t height, hipMemcpyKind kind) {
  const backend::Strided to = rectangleIn(array, x, y, width, height);
  return pitchedCopy(to.start, to.rowPitch, from, pitch, width, height, kind);
}

CopyOperation copyFromRectangle(void* to, size_t pitch, hipArray_const_t array, size_t x, size_t y,
                                size_t width, size_t height, hipMemcpyKind kind) {
  const backend::Strided from = rectangleIn(array, x, y, width, height);
  return pitchedCopy(to, pitch, from.start, from.rowPitch, width, height, kind);
}

CopyOperation peerCopy(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  deviceAt(toDevice);
  deviceAt(fromDevice);
  return linearCopy(to, from, bytes, hipMemcpyDeviceToDevice);
}

Fill linearFill(void* to, uint32_t value, size_t count, size_t elementBytes) {
  return checkedFill({to}, {checkedOffset(count, elementBytes), 1, 1}, value, elementBytes);
}

Fill pitchedFill(const hipPitchedPtr& to, int value, const hipExtent& size) {
  const Extent extent{size.width, size.height, size.depth};
  require(isEmpty(extent) ||
          (size.width <= to.pitch && (size.depth == 1 || size.height <= to.ysize)));
  return checkedFill({to.ptr, to.pitch, checkedOffset(to.pitch, to.ysize)}, extent, uint8_t(value),
                     1);
}

FillOperation driverFill(const HIP_MEMSET_NODE_PARAMS& fill) {
  return fillOperation(
      {fill.dst, fill.elementSize, fill.height, fill.pitch, fill.value, fill.width});
}

}  // namespace chip::core
