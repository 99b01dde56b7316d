// Writing a word of memory in stream order, and holding a stream until a word has a value.
#pragma once

#include "core/streams/stream.h"

namespace chip::core {

struct ValueOperation {
  enum class Kind { Write, Wait };

  Kind kind;
  void* address;
  size_t bytes;  // 4 or 8
  uint64_t value;
  unsigned comparison = hipStreamWaitValueGte;
  uint64_t mask = UINT64_MAX;

  static ValueOperation from(const hipStreamBatchMemOpParams& parameters);

  // Refuses a bad address or comparison.
  void check() const;
  void enqueue(Stream& stream) const;
};

}  // namespace chip::core
