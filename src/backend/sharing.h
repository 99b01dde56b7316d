// What only some drivers can do with device memory: share it with other processes, and map it at
// addresses of the program's choice. The rules of backend.h hold. Both are thread-safe.
#pragma once

#include <memory>
#include <string>

#include "support/descriptor.h"

namespace chip::backend {

// One whole allocation, in a form that can be sent to another process.
struct ExportedAllocation {
  std::shared_ptr<const Descriptor> file;
  std::string description;
};

class Sharing {
 public:
  struct Place {
    ExportedAllocation exported;
    size_t offset;
  };

  virtual ~Sharing() = default;

  // Makes part of a Device allocation visible to processes that open the exported allocation.
  virtual Place exportRange(void* start, size_t bytes) = 0;
  // For a fresh allocation: makes it shareable now, so that no export will have to move its pages.
  virtual void makeShareable(void* /*allocation*/) {}

  // Gives the allocation's start here. It is Device memory, of at least this many bytes.
  virtual void* open(const ExportedAllocation& exported, size_t bytes) = 0;
  virtual void close(void* allocation) = 0;
};

// Memory without an address. It must outlive its mappings.
class Pages {
 public:
  virtual ~Pages() = default;
  // What VirtualMemory::import takes, where VirtualMemory::usesFiles says so.
  virtual int file() const { return -1; }
};

// Addresses, sizes and offsets are multiples of the granularity.
class VirtualMemory {
 public:
  virtual ~VirtualMemory() = default;

  virtual size_t granularity() const = 0;
  virtual void* reserve(size_t bytes, void* hint) = 0;
  virtual void unreserve(void* start, size_t bytes) = 0;

  virtual std::unique_ptr<Pages> create(size_t bytes) = 0;
  virtual bool usesFiles() const { return false; }
  virtual std::unique_ptr<Pages> import(int /*file*/) { return nullptr; }

  // The addresses may have been reserved by another device that takesAddressesOf allows.
  virtual bool takesAddressesOf(const VirtualMemory& other) const = 0;
  virtual void map(void* start, size_t bytes, Pages& pages, size_t offset) = 0;
  virtual void unmap(void* start, size_t bytes) = 0;
};

}  // namespace chip::backend
