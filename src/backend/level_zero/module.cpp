#include "backend/level_zero/module.h"

#include <algorithm>
#include <cstring>

#include "support/error.h"
#include "support/log.h"

namespace chip::backend::level_zero {
namespace {

constexpr ze_kernel_indirect_access_flags_t kAllMemory = ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                                         ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                                         ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED;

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

ze_module_handle_t createModule(const Site& site, ze_module_format_t format, std::string_view code,
                                const std::string& name) {
  const ze_module_desc_t descriptor{.stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
                                    .format = format,
                                    .inputSize = code.size(),
                                    .pInputModule = reinterpret_cast<const uint8_t*>(code.data()),
                                    .pBuildFlags = site.device.buildOptions.c_str()};
  ze_module_handle_t module = nullptr;
  ze_module_build_log_handle_t logHandle = nullptr;
  const ze_result_t result =
      api().zeModuleCreate(site.context, site.device.handle, &descriptor, &module, &logHandle);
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

Module::Module(const Site& site, ze_module_format_t format, std::string_view code,
               KernelRequest request)
    : request_(std::move(request)), module_(createModule(site, format, code, request_.entryPoint)) {
  Instance first = takeInstance();
  ze_kernel_properties_t properties{ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES};
  CHIP_ZE(zeKernelGetProperties, first.handle.get(), &properties);
  giveBack(std::move(first));

  // A kernel that was compiled for narrow sub-groups fits fewer threads than the device's limit.
  const uint32_t deviceLimit = site.device.info.maxBlockThreads;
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

bool Module::tryAppend(CommandStream& stream, const Launch& launch) {
  // Earlier launches may still use the handle, so it must survive a failure of this one.
  struct Loan {
    ~Loan() { module.giveBack(std::move(instance)); }
    Module& module;
    Instance instance;
  } loan{*this, takeInstance()};

  ze_kernel_handle_t kernel = loan.instance.handle.get();
  if (!setArguments(kernel, launch)) return false;
  if (loan.instance.blockThreads != launch.blockThreads) {
    const auto [x, y, z] = launch.blockThreads;
    loan.instance.blockThreads = {};
    CHIP_ZE(zeKernelSetGroupSize, kernel, x, y, z);
    loan.instance.blockThreads = launch.blockThreads;
  }
  const ze_group_count_t blocks{launch.blocks[0], launch.blocks[1], launch.blocks[2]};
  stream.append(Engine::Compute, [&](Order& order) {
    CHIP_ZE_APPEND(zeCommandListAppendLaunchKernel, order, kernel, &blocks);
  });
  return true;
}

bool Module::setArguments(ze_kernel_handle_t kernel, const Launch& launch) const {
  const auto set = api().zeKernelSetArgumentValue;
  const std::vector<code::Parameter>& parameters = request_.signature.parameters;
  for (uint32_t index = 0; index < parameters.size(); ++index) {
    ze_result_t result = ZE_RESULT_SUCCESS;
    switch (parameters[index].passing) {
      case code::Passing::Value:
        result = set(kernel, index, parameters[index].size, launch.values[index]);
        break;
      case code::Passing::SharedMemory:
        result = set(kernel, index, std::max(launch.dynamicSharedBytes, 1u), nullptr);
        break;
      case code::Passing::Pointer: {
        const void* pointer = nullptr;
        std::memcpy(&pointer, launch.values[index], sizeof pointer);
        // A null pointer is spelled as no value at all.
        result = set(kernel, index, sizeof pointer, pointer ? &pointer : nullptr);
        if (result == ZE_RESULT_ERROR_INVALID_ARGUMENT) return false;
      }
    }
    check(result, "zeKernelSetArgumentValue");
  }
  return true;
}

Module::Instance Module::takeInstance() {
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    Instance instance = std::move(idle_.back());
    idle_.pop_back();
    return instance;
  }
  const ze_kernel_desc_t descriptor{.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                                    .pKernelName = request_.entryPoint.c_str()};
  ze_kernel_handle_t handle = nullptr;
  CHIP_ZE(zeKernelCreate, module_.get(), &descriptor, &handle);
  Instance instance{decltype(Instance::handle)(handle)};
  if (request_.usesIndirectPointers) CHIP_ZE(zeKernelSetIndirectAccess, handle, kAllMemory);
  return instance;
}

void Module::giveBack(Instance instance) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(instance));
}

}  // namespace chip::backend::level_zero
