// Arrays: pitched device memory with an element format, which textures and surfaces read.
#pragma once

#include <vector>

#include "core/base/handles.h"
#include "core/memory/allocation.h"

namespace chip::core {

// A channel format that has been checked: 1, 2 or 4 channels of one size.
struct ElementFormat {
  explicit ElementFormat(const hipChannelFormatDesc& description);
  ElementFormat(hipArray_Format format, unsigned channelCount);

  size_t bytes() const { return size_t{channels} * channelBytes; }
  hipChannelFormatDesc description() const;
  hipArray_Format arrayFormat() const;

  hipChannelFormatKind kind;
  unsigned channels;
  unsigned channelBytes;
};

class Array {
 public:
  Array(Device& device, const ElementFormat& format, const hipExtent& extent, unsigned flags);
  ~Array();

  Device& device() const { return *memory_->device; }
  const ElementFormat& format() const { return format_; }
  // As the program gave it, with zero for a dimension that it does not have.
  const hipExtent& extent() const { return extent_; }
  unsigned flags() const { return flags_; }
  // Whether the third dimension counts layers or faces, between which nothing is filtered.
  bool isLayered() const { return flags_ & (hipArrayLayered | hipArrayCubemap); }

  // Rows are packed.
  char* start() const { return memory_->start; }
  size_t rowBytes() const { return extent_.width * format_.bytes(); }
  size_t rows() const { return std::max<size_t>(extent_.height, 1); }
  size_t slices() const { return std::max<size_t>(extent_.depth, 1); }

  bool isMipmapLevel = false;

 private:
  const ElementFormat format_;
  const hipExtent extent_;
  const unsigned flags_;
  AllocationPtr memory_;
};

class MipmappedArray {
 public:
  MipmappedArray(Device& device, const ElementFormat& format, hipExtent extent, unsigned flags,
                 unsigned levelCount);
  ~MipmappedArray();

  Device& device() const { return levels.front()->device(); }

  std::vector<std::shared_ptr<Array>> levels;
  std::vector<hipArray_t> handles;
};

using ArrayHandles = Handles<Array, hipArray_t>;
using MipmapHandles = Handles<MipmappedArray, hipMipmappedArray_t>;

}  // namespace chip::core
