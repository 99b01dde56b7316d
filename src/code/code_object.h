// The device code of one translation unit, as hipcc embeds it.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "code/access_lines.h"
#include "code/description.h"
#include "code/image.h"
#include "code/target.h"

namespace chip::code {

// The kernel's name in its image: one that every driver accepts, and a profiler's user recognises.
std::string entryPoint(const KernelDescription& kernel);

// A view: the bytes must outlive it. All calls are thread-safe.
class CodeObject {
 public:
  // Takes an offload bundle, compressed or not, or a bare SPIR-V module, and reads only its index.
  // Throws Failure::InvalidCode or Failure::NoCodeForDevice.
  explicit CodeObject(std::string_view bytes);
  ~CodeObject();

  // The extent of a bundle that comes without a size, as in __hipRegisterFatBinary.
  static std::string_view bundleAt(const void* start);

  // Reads the whole module, and throws Failure::InvalidCode if it is damaged. image() does so too.
  void verify() const;

  std::vector<std::string> kernelNames() const;
  std::optional<KernelDescription> findKernel(std::string_view name) const;
  StateLayout state() const;
  // Empty if the compiler knew no lines.
  std::vector<SourceLine> accessLines(std::string_view kernel) const;

  // The portable module, with all its kernels.
  std::string_view spirv() const;

  // It may run chip-jit, so cache what is built from it.
  // Throws Failure::BuildFailed or Failure::NoCodeForDevice.
  Image image(const KernelDescription& kernel, const Target& target,
              const std::stop_token& stop = {}) const;

 private:
  struct Index;
  std::unique_ptr<const Index> index_;
};

// Equal only where image() is: it covers the kernel's code, the target and chip-jit's own code.
std::string imageKey(const KernelDescription& kernel, const Target& target);

}  // namespace chip::code
