// The wrapping that Clang's --offload-compress puts round a bundle: versions 1 to 3, zlib or zstd.
#pragma once

#include <memory>
#include <string_view>

namespace chip::code {

bool isCompressedBundle(std::string_view bytes);

// What follows take bytes that may go on past the bundle, and throw Failure::InvalidCode.
size_t compressedBundleSize(std::string_view bytes);

class ExpandedBundle {
 public:
  explicit ExpandedBundle(std::string_view bytes);

  std::string_view bytes() const { return {bytes_.get(), size_}; }
  size_t compressedSize() const { return compressedSize_; }

 private:
  std::unique_ptr<char[]> bytes_;
  size_t size_ = 0;
  size_t compressedSize_ = 0;
};

}  // namespace chip::code
