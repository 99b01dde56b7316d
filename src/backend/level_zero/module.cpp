#include "backend/level_zero/module.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "backend/level_zero/known_memory.h"
#include "support/error.h"
#include "support/log.h"

namespace chip::backend::level_zero {
namespace {

ze_kernel_indirect_access_flags_t indirectAccessOf(const KernelRequest& request) {
  return ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST | ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
         (request.sparesSharedMemory ? 0 : ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED);
}

void setSharedBytes(ze_kernel_handle_t kernel, uint32_t index, const Launch& launch) {
  CHIP_ZE(zeKernelSetArgumentValue, kernel, index, std::max(launch.dynamicSharedBytes, 1u),
          nullptr);
}

std::string takeLog(ze_module_build_log_handle_t handle) {
  const Owned<ze_module_build_log_handle_t, &Functions::zeModuleBuildLogDestroy> owned(handle);
  size_t bytes = 0;
  if (!handle || api().zeModuleBuildLogGetString(handle, &bytes, nullptr) != ZE_RESULT_SUCCESS) {
    return {};
  }
  std::string text(bytes, '\0');
  if (bytes > 0) api().zeModuleBuildLogGetString(handle, &bytes, text.data());
  return std::string(trimmed(text.c_str()));
}

ze_module_handle_t createModule(const DeviceContext& context, ze_module_format_t format,
                                std::string_view code, const std::string& name) {
  const ze_module_desc_t descriptor{.stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
                                    .format = format,
                                    .inputSize = code.size(),
                                    .pInputModule = reinterpret_cast<const uint8_t*>(code.data()),
                                    .pBuildFlags = context.device.buildOptions.c_str()};
  ze_module_handle_t module = nullptr;
  ze_module_build_log_handle_t logHandle = nullptr;
  const ze_result_t result =
      api().zeModuleCreate(context.handle, context.device.handle, &descriptor, &module, &logHandle);
  const std::string buildLog = takeLog(logHandle);
  try {
    check(result, "zeModuleCreate");
  } catch (const Error& error) {
    if (error.failure() == Failure::OutOfMemory || error.failure() == Failure::DeviceLost) throw;
    throw Error(Failure::BuildFailed,
                concat(error.what(), buildLog.empty() ? "" : ":\n", buildLog));
  }
  if (!buildLog.empty()) log(LogLevel::Info, "the build log of ", name, ":\n", buildLog);
  return module;
}

}  // namespace

Module::Module(const DeviceContext& context, ze_module_format_t format, std::string_view code,
               KernelRequest request)
    : request_(std::move(request)),
      module_(createModule(context, format, code, request_.entryPoint)) {
  ze_kernel_properties_t properties{ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES};
  CHIP_ZE(zeKernelGetProperties, borrow()->handle.get(), &properties);

  // A kernel that was compiled for narrow sub-groups fits fewer threads than the device's limit.
  const uint32_t deviceLimit = context.device.info.maxBlockThreads;
  const uint32_t kernelLimit = properties.maxSubgroupSize * properties.maxNumSubgroups;
  info_.maxBlockThreads = kernelLimit > 0 ? std::min(kernelLimit, deviceLimit) : deviceLimit;
  info_.sharedBytes = properties.localMemSize;
  info_.privateBytes = uint64_t{properties.privateMemSize} + properties.spillMemSize;
}

std::string Module::nativeCode() const {
  size_t bytes = 0;
  CHIP_ZE(zeModuleGetNativeBinary, module_.get(), &bytes, nullptr);
  std::string code(bytes, '\0');
  CHIP_ZE(zeModuleGetNativeBinary, module_.get(), &bytes, reinterpret_cast<uint8_t*>(code.data()));
  return code;
}

uint32_t Module::residentBlocks(const Launch& launch) {
  const Lease instance = borrow();
  ze_kernel_handle_t kernel = instance->handle.get();
  setBlock(*instance, launch);
  for (uint32_t index = 0; const code::Parameter& parameter : request_.signature.parameters) {
    if (parameter.passing == code::Passing::SharedMemory) setSharedBytes(kernel, index, launch);
    ++index;
  }
  uint32_t blocks = 0;
  CHIP_ZE(zeKernelSuggestMaxCooperativeGroupCount, kernel, &blocks);
  return blocks;
}

void Module::append(LaunchTarget& target, const Launch& launch) {
  const Lease instance = borrow();
  setArguments(*instance, launch);
  setBlock(*instance, launch);
  target.appendLaunch(instance->handle.get(),
                      {launch.blocks[0], launch.blocks[1], launch.blocks[2]}, request_);
}

void Module::setBlock(Instance& instance, const Launch& launch) {
  if (instance.blockThreads == launch.blockThreads) return;
  const auto [x, y, z] = launch.blockThreads;
  instance.blockThreads = {};
  CHIP_ZE(zeKernelSetGroupSize, instance.handle.get(), x, y, z);
  instance.blockThreads = launch.blockThreads;
}

void Module::setArguments(Instance& instance, const Launch& launch) const {
  const uint64_t removals = known_memory::removals();
  if (std::exchange(instance.removals, removals) != removals)
    std::ranges::fill(instance.knownPointers, nullptr);
  ze_kernel_handle_t kernel = instance.handle.get();
  for (uint32_t index = 0; const code::Parameter& parameter : request_.signature.parameters) {
    if (parameter.passing == code::Passing::Value) {
      CHIP_ZE(zeKernelSetArgumentValue, kernel, index, parameter.size, launch.values[index]);
    } else if (parameter.passing == code::Passing::SharedMemory) {
      setSharedBytes(kernel, index, launch);
    } else {
      setPointer(instance, index, launch.values[index]);
    }
    ++index;
  }
}

void Module::setPointer(Instance& instance, uint32_t index, const void* value) const {
  const void* pointer = nullptr;
  std::memcpy(&pointer, value, sizeof pointer);
  const void*& known = instance.knownPointers[index];
  if (pointer && pointer == known) return;
  known = nullptr;
  const bool isKnown = pointer && known_memory::holds(pointer);
  // A driver makes resident the allocations that arguments point into. It heeds the flags for
  // indirect access only if its compiler saw some, which `array - 1` is not.
  if (pointer && !isKnown && (!request_.usesIndirectPointers || request_.sparesSharedMemory))
    throw PointerRefused();
  // Level Zero takes a null pointer as a null argument value.
  const ze_result_t result = api().zeKernelSetArgumentValue(
      instance.handle.get(), index, sizeof pointer, pointer ? &pointer : nullptr);
  if (result == ZE_RESULT_ERROR_INVALID_ARGUMENT) throw PointerRefused();
  check(result, "zeKernelSetArgumentValue");
  if (isKnown) known = pointer;
}

Module::Lease Module::borrow() {
  if (Instance* cached = cached_.exchange(nullptr, std::memory_order_acquire))
    return {cached, {this}};
  const std::lock_guard lock(mutex_);
  if (!idle_.empty()) {
    Lease lease(idle_.back(), {this});
    idle_.pop_back();
    return lease;
  }
  const ze_kernel_desc_t descriptor{.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                                    .pKernelName = request_.entryPoint.c_str()};
  ze_kernel_handle_t handle = nullptr;
  CHIP_ZE(zeKernelCreate, module_.get(), &descriptor, &handle);
  Instance made{.handle = decltype(Instance::handle)(handle)};
  if (request_.usesIndirectPointers)
    CHIP_ZE(zeKernelSetIndirectAccess, handle, indirectAccessOf(request_));
  made.knownPointers.resize(request_.signature.parameters.size());
  idle_.reserve(instances_.size() + 1);  // so that giving back cannot throw
  return {&instances_.emplace_back(std::move(made)), {this}};
}

void Module::GiveBack::operator()(Instance* instance) const {
  Instance* other = module->cached_.exchange(instance, std::memory_order_acq_rel);
  if (!other) return;
  const std::lock_guard lock(module->mutex_);
  module->idle_.push_back(other);
}

}  // namespace chip::backend::level_zero
