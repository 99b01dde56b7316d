// Clang's offload bundle: named blobs in one block of bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chip::code {

struct BundleEntry {
  std::string_view id;
  std::string_view bytes;
};

// The entry that holds ahead-of-time PTX is this followed by the architecture's number. It is
// itself a bundle, with an entry named after each kernel.
inline constexpr std::string_view kPtxEntryPrefix = "hip-nvptx64-nvidia-nvcl--sm_";

inline constexpr size_t kMostBundleBytes = size_t{1} << 32;

bool isBundle(std::string_view bytes);

// These take bytes that may go on past the bundle, and throw Failure::InvalidCode.
std::vector<BundleEntry> readBundle(std::string_view bytes);
size_t bundleSize(std::string_view bytes);

std::string writeBundle(const std::vector<BundleEntry>& entries);

}  // namespace chip::code
