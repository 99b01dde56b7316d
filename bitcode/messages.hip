// The device's end of printf, assert and abort. code/device_abi.h gives the format.
#include <hip/device/indices.h>

#include "code/printf_format.h"
#include "state.h"

namespace {

using namespace chip::code;

constexpr U64 kWholeString = ~0ul;

__device__ MessageRing* ring() {
  return globalPointer<MessageRing>(__chip_state_for_messages()->messageRing);
}

struct Message {
  const char* format;
  const U64* arguments;
  U32 count;
  PrintedStrings strings;
};

// Counts a message's words or, once it has a place, also stores them.
class Packer {
 public:
  __device__ Packer(U64 position, bool stores)
      : words_(reinterpret_cast<U64*>(ring() + 1)),
        wrap_(ring()->capacity / sizeof(U64) - 1),
        index_(position / sizeof(U64)),
        stores_(stores) {}

  __device__ U64 position() const { return index_ * sizeof(U64); }

  __device__ void word(U64 value) {
    if (stores_) words_[index_ & wrap_] = value;
    ++index_;
  }

  __device__ void message(const Message& message) {
    string(message.format, kWholeString);
    U32 next = 0;
    const auto number = [&] {
      const U64 value = next < message.count ? message.arguments[next++] : 0;
      word(value);
      return static_cast<int>(value);
    };
    const char* rest = message.format;
    while (message.strings != PrintedStrings::None && next < message.count) {
      const Conversion conversion = nextConversion(rest);
      if (!conversion.start) break;
      rest = conversion.end;
      if (conversion.letter == '%') continue;
      if (conversion.widthIsArgument) number();
      const int precision = conversion.precisionIsArgument ? number() : conversion.precision;
      if (conversion.letter != 's' || next == message.count) {
        number();
        continue;
      }
      const auto* text = reinterpret_cast<const char*>(message.arguments[next++]);
      string(text, !text && message.strings == PrintedStrings::NullAsNothing ? 0 : precision);
    }
    while (next < message.count) number();
  }

 private:
  __device__ void string(const char* text, U64 longest) {
    if (!text) text = "(null)";
    U64 length = 0;
    while (length < longest && text[length] != '\0') ++length;
    word(length);
    U64 packed = 0;
    for (U64 i = 0; i < length; ++i) {
      packed |= U64{static_cast<unsigned char>(text[i])} << i % 8 * 8;
      if (i % 8 == 7 || i + 1 == length) {
        word(packed);
        packed = 0;
      }
    }
  }

  volatile U64* words_;
  U64 wrap_;
  U64 index_;
  bool stores_;
};

// A place is given only to a message that was promised room, so the ring has no holes.
__device__ bool findRoom(U64 bytes, U64& position) {
  auto* counters = globalPointer<MessageCounters>(__chip_state_for_messages()->messageCounters);
  const U64 limit = freshLoad(ring()->consumed) + ring()->capacity;
  if (atomicAdd(&counters->admitted, bytes) + bytes > limit) {
    atomicSub(&counters->admitted, bytes);
    atomicAdd(&counters->lost, 1ul);
    ring()->overflowed = 1;
    return false;
  }
  position = atomicAdd(&counters->reserved, bytes);
  return true;
}

__device__ __forceinline__ bool send(MessageKind kind, const Message& message) {
  U64 start = 0;
  U64 bytes = 0;
  // The first round measures the message, and the second stores it.
#pragma nounroll
  for (int stores = 0; stores < 2; ++stores) {
    Packer packer(start + sizeof(U64), stores);
    packer.message(message);
    bytes = packer.position() - start;
    if (!stores && !findRoom(bytes, start)) return false;
  }
  __threadfence_system();
  Packer(start, true).word(static_cast<U64>(kind) << 32 | bytes);
  return true;
}

}  // namespace

extern "C" __device__ __noinline__ int __chip_print(const char* format, const U64* arguments,
                                                    U32 count, PrintedStrings strings) {
  const bool sent = send(MessageKind::Printf, {format, arguments, count, strings});
  return sent ? static_cast<int>(count) : -1;
}

// The bits of double(value), made without doubles so that any device can print a float.
extern "C" __device__ U64 __chip_widen_float(float value) {
  const U32 bits = __builtin_bit_cast(U32, value);
  const U64 sign = U64{bits >> 31} << 63;
  U64 exponent = bits >> 23 & 0xff;
  U32 fraction = bits & 0x7fffff;
  if (exponent == 0xff) return sign | 0x7fful << 52 | U64{fraction} << 29;
  if (exponent == 0) {
    if (fraction == 0) return sign;
    const int shift = __builtin_clz(fraction) - 8;
    fraction = fraction << shift & 0x7fffff;
    exponent = 1 - shift;
  }
  return sign | (exponent + 1023 - 127) << 52 | U64{fraction} << 29;
}

extern "C" __device__ bool __chip_has_failed() {
  return freshLoad(__chip_state_for_messages()->failed) != 0;
}

extern "C" __device__ __noinline__ void __chip_report_failure(const char* format, const char* file,
                                                              unsigned line, const char* function,
                                                              const char* reason) {
  const auto address = [](const char* text) { return reinterpret_cast<U64>(text); };
  const U64 arguments[] = {address(file), line,       address(function), address(reason),
                           blockIdx.x,    blockIdx.y, blockIdx.z,        threadIdx.x,
                           threadIdx.y,   threadIdx.z};
  send(MessageKind::Abort,
       {format, arguments, sizeof arguments / sizeof(U64), PrintedStrings::NullAsWord});
  __threadfence_system();
  static_cast<volatile U64&>(ring()->aborted) = 1;
  static_cast<volatile U64&>(__chip_state_for_messages()->failed) = 1;
}
