#include "support/descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "support/error.h"

namespace chip {

void failSystemCall(const char* call) {
  const int code = errno;
  throw Error(code == ENOMEM ? Failure::OutOfMemory : Failure::System,
              call + (" failed: " + std::generic_category().message(code)));
}

Descriptor::Descriptor(int number, const char* call) : number_(number) {
  if (number < 0) failSystemCall(call);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor Descriptor::memoryFile(const char* name, size_t bytes) {
  Descriptor file(memfd_create(name, MFD_CLOEXEC), "memfd_create");
  if (ftruncate(file.get(), static_cast<off_t>(bytes)) != 0) failSystemCall("ftruncate");
  return file;
}

Descriptor Descriptor::copyOf(int number) { return {fcntl(number, F_DUPFD_CLOEXEC, 0), "fcntl"}; }

void* Descriptor::map(size_t bytes, size_t offset, void* start) const {
  void* pages = mmap(start, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | (start ? MAP_FIXED : 0),
                     number_, static_cast<off_t>(offset));
  if (pages == MAP_FAILED) failSystemCall("mmap");
  return pages;
}

FileFacts factsOf(int number) {
  struct stat file;
  if (fstat(number, &file) != 0) return {};
  return {file.st_ino, static_cast<size_t>(file.st_size)};
}

}  // namespace chip
