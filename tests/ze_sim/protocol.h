// What the driver and its executor say to each other.
//
// Kernels run in a process of their own, the executor, so that each side really lacks the memory
// that it would lack with a GPU. Both map one shared file, the arena, at the same address. The
// program can touch its host and shared allocations, and a kernel what it has been granted.
#pragma once

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace ze_sim {

inline constexpr size_t kArenaBytes = size_t{128} << 30;
// Host allocations lie past this offset, and no others do.
inline constexpr size_t kPinnedOffset = size_t{96} << 30;

// The executor's file descriptors. Each channel serves one request at a time.
inline constexpr int kArenaFile = 3;
inline constexpr int kFirstChannel = 4;
inline constexpr int kChannelCount = 40;

enum class Request : uint8_t {
  Start,     // arena address -> whether it could be mapped
  Map,       // Range, path, offset -> nothing
  Share,     // Range outside the arena, path -> whether it could be mapped
  Unshare,   // Range -> nothing
  Build,     // SPIR-V -> program (zero on failure), log
  Release,   // program -> nothing
  Describe,  // program, kernel name -> KernelFacts
  Launch,    // program, kernel name, Grid, arguments, Ranges -> Outcome
};

enum class ArgumentKind : uint8_t { Value, Pointer, SharedMemory };

struct KernelFacts {
  uint64_t maxGroupSize;
  uint64_t sharedBytes;
  uint64_t privateBytes;
};

struct Outcome {
  bool hasFaulted = false;
  const void* address = nullptr;
};

struct Grid {
  std::array<uint32_t, 3> groups;
  std::array<uint32_t, 3> groupSize;
};

struct Range {
  std::byte* start;
  size_t bytes;
};

// Plain values and strings, taken in the order in which they were put.
class Message {
 public:
  Message() = default;
  explicit Message(Request request, const auto&... values) { put(request, values...); }

  void put(const auto&... values) { (putOne(values), ...); }

  template <class T>
  T take() {
    if constexpr (std::is_same_v<T, std::string>) {
      const auto size = take<size_t>();
      taken_ += size;
      return bytes_.substr(taken_ - size, size);
    } else {
      T value;
      std::memcpy(&value, bytes_.data() + taken_, sizeof value);
      taken_ += sizeof value;
      return value;
    }
  }

  // Both are false if the other process has ended.
  bool send(int channel) const {
    Message framed;
    framed.put(bytes_);
    return whole(framed.bytes_.data(), framed.bytes_.size(), channel, ::send, MSG_NOSIGNAL);
  }

  bool receive(int channel) {
    size_t size = 0;
    if (!whole(reinterpret_cast<char*>(&size), sizeof size, channel, ::recv, 0)) return false;
    bytes_.resize(size);
    taken_ = 0;
    return whole(bytes_.data(), size, channel, ::recv, 0);
  }

 private:
  void putOne(const auto& value) {
    if constexpr (std::is_convertible_v<decltype(value), std::string_view>) {
      putOne(std::string_view(value).size());
      bytes_ += value;
    } else {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
  }

  static bool whole(char* data, size_t size, int channel, auto transfer, int flags) {
    for (size_t done = 0; done < size;) {
      const ssize_t moved = transfer(channel, data + done, size - done, flags);
      if (moved < 0 && errno == EINTR) continue;
      if (moved <= 0) return false;
      done += moved;
    }
    return true;
  }

  std::string bytes_;
  size_t taken_ = 0;
};

}  // namespace ze_sim
