#include "core/memory/array.h"

#include <algorithm>
#include <bit>

#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

struct FormatRow {
  hipArray_Format format;
  hipChannelFormatKind kind;
  unsigned channelBytes;
};

constexpr FormatRow kFormats[] = {
    {HIP_AD_FORMAT_UNSIGNED_INT8, hipChannelFormatKindUnsigned, 1},
    {HIP_AD_FORMAT_UNSIGNED_INT16, hipChannelFormatKindUnsigned, 2},
    {HIP_AD_FORMAT_UNSIGNED_INT32, hipChannelFormatKindUnsigned, 4},
    {HIP_AD_FORMAT_SIGNED_INT8, hipChannelFormatKindSigned, 1},
    {HIP_AD_FORMAT_SIGNED_INT16, hipChannelFormatKindSigned, 2},
    {HIP_AD_FORMAT_SIGNED_INT32, hipChannelFormatKindSigned, 4},
    {HIP_AD_FORMAT_HALF, hipChannelFormatKindFloat, 2},
    {HIP_AD_FORMAT_FLOAT, hipChannelFormatKindFloat, 4},
};

hipArray_Format arrayFormatOf(hipChannelFormatKind kind, int bits) {
  for (const FormatRow& row : kFormats) {
    if (row.kind == kind && int(8 * row.channelBytes) == bits) return row.format;
  }
  refuse(hipErrorInvalidValue);
}

unsigned channelsOf(const hipChannelFormatDesc& description) {
  const int bits[] = {description.x, description.y, description.z, description.w};
  const auto count = std::ranges::count(bits, description.x);
  require(std::all_of(bits + count, bits + 4, [](int size) { return size == 0; }));
  return count;
}

void checkExtent(const hipExtent& extent, unsigned flags) {
  const auto [width, height, depth] = extent;
  const bool layered = flags & hipArrayLayered;
  const bool cube = flags & hipArrayCubemap;
  require(flags < 2 * hipArrayTextureGather && width > 0);
  if (flags & hipArrayTextureGather) require(height && !depth && !layered && !cube);
  if (cube) require(width == height && (layered ? depth && depth % 6 == 0 : depth == 6));
  if (layered) require(depth && depth <= kMaxArrayLayers);
  const bool isVolume = depth && !layered && !cube;
  require(!isVolume || height);
  require(std::max({width, height, depth}) <= size_t(isVolume ? kMaxArray3D
                                                     : height ? kMaxArray2D
                                                              : kMaxArray1D));
}

}  // namespace

ElementFormat::ElementFormat(const hipChannelFormatDesc& description)
    : ElementFormat(arrayFormatOf(description.f, description.x), channelsOf(description)) {}

ElementFormat::ElementFormat(hipArray_Format format, unsigned channelCount)
    : channels(channelCount) {
  const FormatRow* row = std::ranges::find(kFormats, format, &FormatRow::format);
  require(row != std::end(kFormats) && (channels == 1 || channels == 2 || channels == 4));
  kind = row->kind;
  channelBytes = row->channelBytes;
}

hipChannelFormatDesc ElementFormat::description() const {
  return __hip::channels(channels, 8 * channelBytes, kind);
}

hipArray_Format ElementFormat::arrayFormat() const { return arrayFormatOf(kind, 8 * channelBytes); }

Array::Array(Device& device, const ElementFormat& format, const hipExtent& extent, unsigned flags)
    : format_(format), extent_(extent), flags_(flags) {
  checkExtent(extent, flags);
  memory_ = makeAllocation(Allocation::Origin::Array, backend::MemoryKind::Device, device,
                           rowBytes() * rows() * slices());
  addNewAllocation(memory_);
}

Array::~Array() {
  removeAllocation(*memory_);
  streamsOf(device()).keepUntilDone(memory_);
}

MipmappedArray::MipmappedArray(Device& device, const ElementFormat& format, hipExtent extent,
                               unsigned flags, unsigned levelCount) {
  const bool isLayered = flags & (hipArrayLayered | hipArrayCubemap);
  const unsigned possible = std::bit_width(
      std::max({extent.width, extent.height, isLayered ? 1 : extent.depth, size_t{1}}));
  const auto halve = [](size_t& side) { side = side > 1 ? side / 2 : side; };
  while (levels.size() < std::clamp(levelCount, 1u, possible)) {
    levels.push_back(std::make_shared<Array>(device, format, extent, flags));
    levels.back()->isMipmapLevel = true;
    halve(extent.width);
    halve(extent.height);
    if (!isLayered) halve(extent.depth);
  }
  for (const std::shared_ptr<Array>& level : levels) handles.push_back(ArrayHandles::add(level));
}

MipmappedArray::~MipmappedArray() {
  for (hipArray_t handle : handles) ArrayHandles::forget(handle);
}

}  // namespace chip::core
