// The first Level Zero device, used without the backend.
#pragma once

#include "backend/level_zero/description.h"

namespace contract {

// Nothing that it makes is ever destroyed.
class RawLevelZero {
 public:
  RawLevelZero() {
    using namespace chip::backend::level_zero;
    uint32_t count = 1;
    ze_driver_handle_t handle = nullptr;
    InitDriversDescriptor gpus;
    if (api().zeInit(ZE_INIT_FLAG_GPU_ONLY) == ZE_RESULT_SUCCESS || !api().zeInitDrivers) {
      CHIP_ZE(zeDriverGet, &count, &handle);
    } else {
      CHIP_ZE(zeInitDrivers, &count, &handle, &gpus);
    }
    const DriverDescription driver = describeDriver(handle);
    device = describeDevice(driver, driver.devices.at(0));
    const ze_context_desc_t descriptor{ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    CHIP_ZE(zeContextCreate, handle, &descriptor, &context);
  }

  ze_command_queue_desc_t queueDescriptor(ze_command_queue_flags_t flags = 0) const {
    return {.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
            .ordinal = device.compute.ordinal,
            .flags = flags,
            .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
  }

  ze_command_list_handle_t list(ze_command_queue_flags_t flags = 0) const {
    const ze_command_queue_desc_t descriptor = queueDescriptor(flags);
    ze_command_list_handle_t made = nullptr;
    CHIP_ZE(zeCommandListCreateImmediate, context, device.handle, &descriptor, &made);
    return made;
  }

  std::vector<ze_event_handle_t> events(uint32_t count) const {
    const ze_event_pool_desc_t ofPool{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                      ZE_EVENT_POOL_FLAG_HOST_VISIBLE, count};
    ze_event_pool_handle_t pool = nullptr;
    ze_device_handle_t user = device.handle;
    CHIP_ZE(zeEventPoolCreate, context, &ofPool, 1, &user, &pool);
    std::vector<ze_event_handle_t> made(count);
    for (uint32_t index = 0; index < count; ++index) {
      const ze_event_desc_t descriptor{ZE_STRUCTURE_TYPE_EVENT_DESC, nullptr, index,
                                       ZE_EVENT_SCOPE_FLAG_HOST, ZE_EVENT_SCOPE_FLAG_HOST};
      CHIP_ZE(zeEventCreate, pool, &descriptor, &made[index]);
    }
    return made;
  }

  unsigned* deviceMemory(size_t bytes = 4096) const {
    const ze_device_mem_alloc_desc_t descriptor{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    void* made = nullptr;
    CHIP_ZE(zeMemAllocDevice, context, &descriptor, bytes, 0, device.handle, &made);
    return static_cast<unsigned*>(made);
  }

  // With groups of one thread.
  ze_kernel_handle_t kernel(const std::string& image, const std::string& name) const {
    const ze_module_desc_t ofModule{ZE_STRUCTURE_TYPE_MODULE_DESC,
                                    nullptr,
                                    ZE_MODULE_FORMAT_IL_SPIRV,
                                    image.size(),
                                    reinterpret_cast<const uint8_t*>(image.data()),
                                    chip::backend::level_zero::kBuildOptions};
    ze_module_handle_t module = nullptr;
    CHIP_ZE(zeModuleCreate, context, device.handle, &ofModule, &module, nullptr);
    const ze_kernel_desc_t descriptor{ZE_STRUCTURE_TYPE_KERNEL_DESC, nullptr, 0, name.c_str()};
    ze_kernel_handle_t made = nullptr;
    CHIP_ZE(zeKernelCreate, module, &descriptor, &made);
    CHIP_ZE(zeKernelSetGroupSize, made, 1, 1, 1);
    return made;
  }

  chip::backend::level_zero::DeviceDescription device;
  ze_context_handle_t context = nullptr;
};

}  // namespace contract
