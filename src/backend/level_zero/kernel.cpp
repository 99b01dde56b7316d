#include "backend/level_zero/kernel.h"

#include <cstring>

#include "backend/level_zero/module.h"
#include "backend/level_zero/pointers_by_value.h"
#include "support/error.h"
#include "support/log.h"

namespace chip::backend::level_zero {

using code::Passing;

std::unique_ptr<Kernel> ZeKernel::build(const Site& site, std::string_view image,
                                        const KernelRequest& request) {
  return std::make_unique<ZeKernel>(
      site, image, std::make_unique<Module>(site, ZE_MODULE_FORMAT_IL_SPIRV, image, request));
}

// A binary is the image's size, the image, and then the driver's native code.
std::unique_ptr<Kernel> ZeKernel::load(const Site& site, std::string_view binary,
                                       const KernelRequest& request) {
  uint64_t imageBytes = UINT64_MAX;
  if (binary.size() > sizeof imageBytes) {
    std::memcpy(&imageBytes, binary.data(), sizeof imageBytes);
    binary.remove_prefix(sizeof imageBytes);
  }
  if (imageBytes >= binary.size()) throw Error(Failure::BuildFailed, "the binary is damaged");
  return std::make_unique<ZeKernel>(
      site, binary.substr(0, imageBytes),
      std::make_unique<Module>(site, ZE_MODULE_FORMAT_NATIVE, binary.substr(imageBytes), request));
}

std::string ZeKernel::binary() const {
  const uint64_t imageBytes = image_.size();
  return std::string(reinterpret_cast<const char*>(&imageBytes), sizeof imageBytes) + image_ +
         module_->nativeCode();
}

ZeKernel::ZeKernel(const Site& site, std::string_view image, std::unique_ptr<Module> module)
    : site_(site), image_(image), module_(std::move(module)) {}

ZeKernel::~ZeKernel() = default;

const KernelInfo& ZeKernel::info() const { return module_->info(); }

void ZeKernel::checkFits(const Launch& launch) const {
  const auto refuseOver = [&](uint64_t needed, uint64_t limit, const char* unit) {
    if (needed <= limit) return;
    throw Error(Failure::OutOfResources,
                concat("a block of ", module_->request().entryPoint, " needs ", needed, unit,
                       ", and ", site_.device.info.name, " allows it ", limit));
  };
  const auto [x, y, z] = launch.blockThreads;
  refuseOver(uint64_t{x} * y * z, info().maxBlockThreads, " threads");
  refuseOver(info().sharedBytes + launch.dynamicSharedBytes, site_.device.info.sharedBytesPerBlock,
             " bytes of shared memory");
}

void ZeKernel::append(CommandStream& stream, const Launch& launch) {
  if (!module_->tryAppend(stream, launch)) moduleWithPointersByValue().tryAppend(stream, launch);
}

std::function<void()> ZeKernel::appendLater(CommandStream& stream, const Launch& launch) {
  std::vector<std::string> copies;
  for (const code::Parameter& parameter : module_->request().signature.parameters) {
    const size_t index = copies.size();
    std::string& copy = copies.emplace_back();
    if (parameter.passing == Passing::SharedMemory) continue;
    copy.assign(static_cast<const char*>(launch.values[index]),
                parameter.passing == Passing::Pointer ? sizeof(void*) : parameter.size);
  }
  return [this, &stream, later = launch, copies = std::move(copies)]() mutable {
    std::vector<const void*> values;
    for (const std::string& copy : copies) values.push_back(copy.data());
    later.values = values.data();
    append(stream, later);
  };
}

Module& ZeKernel::moduleWithPointersByValue() {
  const std::lock_guard lock(byValueMutex_);
  if (byValue_) return *byValue_;
  KernelRequest request = module_->request();
  log(LogLevel::Info, "the driver refuses a pointer argument of ", request.entryPoint,
      " that is outside its allocations; rebuilding the kernel to take it as a number");
  const std::string image = passPointersByValue(image_, request);
  byValue_ = std::make_unique<Module>(site_, ZE_MODULE_FORMAT_IL_SPIRV, image, request);
  return *byValue_;
}

}  // namespace chip::backend::level_zero
