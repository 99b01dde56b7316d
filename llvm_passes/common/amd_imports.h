// What AMD's built-ins and waves of 64 leave for the passes to lower.
#pragma once

#include "common/built_ins.h"

namespace chip::passes {

// include/hip/device/amd/dot_products.h declares this, and chip-jit lowers it.
inline constexpr StringLiteral kDotBytes = "__chip_dot_bytes_v1";

// include/hip/device/amd/tiles.h declares these, and chip-jit lowers them.
inline constexpr StringLiteral kHasTileProducts = "__chip_has_tile_products_v1";
inline constexpr StringLiteral kTileProduct = "__chip_tile_product_v1";

// So it does these, of src/libraries/hipblas/kernels/matrix_unit.h.
inline constexpr StringLiteral kDeepTileProduct = "__chip_deep_tile_product_v1";
inline constexpr StringLiteral kDoubleTileProduct = "__chip_double_tile_product_v1";
inline constexpr StringLiteral kLoadTiles = "__chip_load_tiles_v1";
inline constexpr StringLiteral kStartCopy = "__chip_start_copy_v1";
inline constexpr StringLiteral kAwaitCopies = "__chip_await_copies_v1";

// Each is called only where kHasTileProducts holds.
inline constexpr StringLiteral kMatrixUnitImports[] = {
    kTileProduct, kDeepTileProduct, kDoubleTileProduct, kLoadTiles, kStartCopy, kAwaitCopies};

// include/hip/device/lanes.h declares these, and chip-lower-wide-groups removes them.
inline constexpr StringLiteral kPublish = "__chip_publish";
inline constexpr StringLiteral kPublishVotes = "__chip_publish_votes";
inline constexpr StringLiteral kReadPublished = "__chip_read_published";

inline bool isPublish(const Value* value) {
  return is_contained({kPublish, kPublishVotes}, calleeNameOf(value));
}

// On a kernel that was compiled for waves of 64, and on the functions that it might call.
inline constexpr StringLiteral kWave64Attribute = "chip-wave64";
inline constexpr unsigned kWaveSize = 64;

// How many lanes its source expects to run in lockstep.
inline unsigned warpSizeOf(const Function& function) {
  return function.hasFnAttribute(kWave64Attribute) ? kWaveSize : kWarpSize;
}

}  // namespace chip::passes
