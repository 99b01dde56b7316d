// A file descriptor that is closed with its owner.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace chip {

// Failures throw Failure::System.
class Descriptor {
 public:
  // Takes the result of a system call, which `call` names if it failed.
  Descriptor(int number, const char* call);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor();

  // Zeros that other processes can map. They take no memory until they are touched.
  static Descriptor memoryFile(const char* name, size_t bytes);
  static Descriptor copyOf(int number);

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

  // Shared and writable; in place of what is at `start`, if that is given.
  void* map(size_t bytes, size_t offset = 0, void* start = nullptr) const;

 private:
  int number_;
};

struct FileFacts {
  uint64_t inode = 0;
  size_t bytes = 0;
};

// Zeros if the number is not that of an open file.
FileFacts factsOf(int number);

[[noreturn]] void failSystemCall(const char* call);

}  // namespace chip
