#include "backend/level_zero/kernel.h"

#include <algorithm>
#include <cstring>

#include "backend/level_zero/module.h"
#include "backend/level_zero/pointers_by_value.h"
#include "support/error.h"
#include "support/log.h"

namespace chip::backend::level_zero {

using code::Passing;

std::unique_ptr<Kernel> ZeKernel::build(const DeviceContext& context, std::string_view image,
                                        const KernelRequest& request) {
  return std::make_unique<ZeKernel>(
      context, image, std::make_unique<Module>(context, ZE_MODULE_FORMAT_IL_SPIRV, image, request));
}

// A binary is the image's size, the image, and then the driver's native code.
std::unique_ptr<Kernel> ZeKernel::load(const DeviceContext& context, std::string_view binary,
                                       const KernelRequest& request) {
  uint64_t imageBytes = UINT64_MAX;
  if (binary.size() > sizeof imageBytes) {
    std::memcpy(&imageBytes, binary.data(), sizeof imageBytes);
    binary.remove_prefix(sizeof imageBytes);
  }
  if (imageBytes >= binary.size()) throw Error(Failure::BuildFailed, "the binary is damaged");
  return std::make_unique<ZeKernel>(context, binary.substr(0, imageBytes),
                                    std::make_unique<Module>(context, ZE_MODULE_FORMAT_NATIVE,
                                                             binary.substr(imageBytes), request));
}

std::string ZeKernel::binary() const {
  const uint64_t imageBytes = image_.size();
  return std::string(reinterpret_cast<const char*>(&imageBytes), sizeof imageBytes) + image_ +
         module_->nativeCode();
}

ZeKernel::ZeKernel(const DeviceContext& context, std::string_view image,
                   std::unique_ptr<Module> module)
    : context_(context), image_(image), module_(std::move(module)) {}

ZeKernel::~ZeKernel() = default;

const KernelInfo& ZeKernel::info() const { return module_->info(); }

const std::vector<code::Parameter>& ZeKernel::parameters() const {
  return module_->request().signature.parameters;
}

void ZeKernel::checkFits(const Launch& launch) const {
  const auto refuseOver = [&](uint64_t needed, uint64_t limit, const char* unit) {
    if (needed <= limit) return;
    throw Error(Failure::OutOfResources,
                concat("a block of ", module_->request().entryPoint, " needs ", needed, unit,
                       ", and ", context_.device.info.name, " allows it ", limit));
  };
  const auto [x, y, z] = launch.blockThreads;
  refuseOver(uint64_t{x} * y * z, info().maxBlockThreads, " threads");
  // A parameter for shared memory takes at least a byte.
  const bool hasParameter =
      !parameters().empty() && parameters().back().passing == Passing::SharedMemory;
  refuseOver(info().sharedBytes + std::max<uint32_t>(launch.dynamicSharedBytes, hasParameter),
             context_.device.info.sharedBytesPerBlock, " bytes of shared memory");
}

void ZeKernel::append(LaunchTarget& target, const Launch& launch) {
  if (!module_->tryAppend(target, launch)) moduleWithPointersByValue().tryAppend(target, launch);
}

Module& ZeKernel::moduleWithPointersByValue() {
  const std::lock_guard lock(byValueMutex_);
  if (byValue_) return *byValue_;
  KernelRequest request = module_->request();
  log(LogLevel::Info, "the driver refuses a pointer argument of ", request.entryPoint,
      " that is outside its allocations; rebuilding the kernel to take it as a number");
  const std::string image = passPointersByValue(image_, request);
  byValue_ = std::make_unique<Module>(context_, ZE_MODULE_FORMAT_IL_SPIRV, image, request);
  return *byValue_;
}

SavedLaunch::SavedLaunch(ZeKernel& kernel, const Launch& launch)
    : kernel_(kernel), launch_(launch) {
  for (size_t index = 0; const code::Parameter& parameter : kernel.parameters()) {
    std::string& copy = copies_.emplace_back();
    if (parameter.passing != Passing::SharedMemory) {
      copy.assign(static_cast<const char*>(launch.values[index]),
                  parameter.passing == Passing::Pointer ? sizeof(void*) : parameter.size);
    }
    ++index;
  }
  for (const std::string& copy : copies_) values_.push_back(copy.data());
  launch_.values = values_.data();
}

}  // namespace chip::backend::level_zero
