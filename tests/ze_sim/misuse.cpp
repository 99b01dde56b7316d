// Misuses Level Zero in the named way, to show that the simulated driver does not let it pass.
#include <cstdio>
#include <functional>
#include <map>
#include <thread>

#include "contract/images.h"
#include "contract/raw_level_zero.h"

namespace {

using chip::backend::level_zero::api;

constexpr ze_group_count_t kOneGroup{1, 1, 1};

struct Scene : contract::RawLevelZero {
  void fill(ze_command_list_handle_t on, unsigned char byte, ze_event_handle_t signal = nullptr) {
    CHIP_ZE(zeCommandListAppendMemoryFill, on, memory, &byte, 1, 4, signal, 0, nullptr);
  }
  void fill(unsigned char byte) { fill(commands, byte); }

  void copy(void* to, const void* from, size_t bytes) {
    CHIP_ZE(zeCommandListAppendMemoryCopy, commands, to, from, bytes, nullptr, 0, nullptr);
    finish();
  }

  void finish() {
    ze_event_handle_t done = events(1)[0];
    CHIP_ZE(zeCommandListAppendBarrier, commands, done, 0, nullptr);
    CHIP_ZE(zeEventHostSynchronize, done, UINT64_MAX);
  }

  // Holds back every later command for ever.
  void stall() { CHIP_ZE(zeCommandListAppendBarrier, commands, nullptr, 1, events(1).data()); }

  // A kernel that adds to what `target` points to, finding `target` in memory.
  ze_kernel_handle_t follower(const void* target, ze_kernel_indirect_access_flags_t flags) {
    const contract::Image image = contract::imageOf("follow", device.info.target);
    ze_kernel_handle_t made = kernel(image.code, image.request.entryPoint);
    copy(memory, &target, sizeof target);
    CHIP_ZE(zeKernelSetArgumentValue, made, 0, sizeof memory, &memory);
    CHIP_ZE(zeKernelSetIndirectAccess, made, flags);
    return made;
  }

  void run(ze_kernel_handle_t kernel) {
    CHIP_ZE(zeCommandListAppendLaunchKernel, commands, kernel, &kOneGroup, nullptr, 0, nullptr);
    finish();
  }

  // A list that is not an immediate one, with whatever `append` puts in it; and a way to submit it.
  std::function<void()> closedList(const std::function<void()>& append) {
    const ze_command_list_desc_t ofList{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, nullptr,
                                        device.compute.ordinal};
    CHIP_ZE(zeCommandListCreate, context, device.handle, &ofList, &commands);
    append();
    CHIP_ZE(zeCommandListClose, commands);
    const ze_command_queue_desc_t ofQueue = queueDescriptor();
    ze_command_queue_handle_t queue = nullptr;
    CHIP_ZE(zeCommandQueueCreate, context, device.handle, &ofQueue, &queue);
    return [=, this] { CHIP_ZE(zeCommandQueueExecuteCommandLists, queue, 1, &commands, nullptr); };
  }

  ze_command_list_handle_t commands = list();
  unsigned* memory = deviceMemory();
};

void inTwoThreads(const std::function<void()>& action) {
  const auto repeat = [&] {
    for (int round = 0; round < 5'000'000; ++round) action();
  };
  const std::jthread other(repeat);
  repeat();
}

const std::map<std::string, void (*)(Scene&)> kMisuses{
    {"unordered",
     [](Scene& scene) {
       for (int attempt = 0; attempt < 100; ++attempt) {
         scene.fill(1);
         scene.fill(2);
         scene.finish();
         unsigned char last = 0;
         scene.copy(&last, scene.memory, 1);
         if (last == 1) return void(std::puts("the commands were reordered"));
       }
     }},
    {"host-access", [](Scene& scene) { *static_cast<volatile unsigned*>(scene.memory) = 1; }},
    {"no-indirect-flag",
     [](Scene& scene) {
       scene.run(scene.follower(scene.deviceMemory(), ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST));
     }},
    {"kernel-uses-pageable",
     [](Scene& scene) { scene.run(scene.follower(&scene, ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST)); }},
    {"kernel-uses-freed",
     [](Scene& scene) {
       unsigned* target = scene.deviceMemory();
       ze_kernel_handle_t kernel = scene.follower(target, ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE);
       scene.run(kernel);
       CHIP_ZE(zeMemFree, scene.context, target);
       std::fputs("freed\n", stderr);
       scene.run(kernel);
     }},
    {"fill-after-free",
     [](Scene& scene) {
       CHIP_ZE(zeMemFree, scene.context, scene.memory);
       scene.fill(1);
     }},
    {"free-in-use",
     [](Scene& scene) {
       scene.stall();
       scene.fill(1);
       CHIP_ZE(zeMemFree, scene.context, scene.memory);
     }},
    {"stale-handle",
     [](Scene& scene) {
       CHIP_ZE(zeCommandListDestroy, scene.commands);
       scene.fill(1);
     }},
    {"wide-pattern",
     [](Scene& scene) {
       CHIP_ZE(zeCommandListAppendMemoryFill, scene.commands, scene.memory, &scene.context, 8, 8,
               nullptr, 0, nullptr);
     }},
    {"event-not-reset",
     [](Scene& scene) {
       ze_event_handle_t event = scene.events(1)[0];
       scene.fill(scene.commands, 1, event);
       scene.fill(scene.commands, 2, event);
     }},
    {"migrating",
     [](Scene& scene) {
       const ze_device_mem_alloc_desc_t onDevice{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
       const ze_host_mem_alloc_desc_t onHost{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
       CHIP_ZE(zeMemAllocShared, scene.context, &onDevice, &onHost, 1 << 20, 0, scene.device.handle,
               reinterpret_cast<void**>(&scene.memory));
       scene.stall();
       scene.fill(1);
       static_cast<volatile unsigned*>(scene.memory)[100'000] = 1;
     }},
    {"outside-pointer",
     [](Scene& scene) {
       const contract::Image image = contract::imageOf("storeAt", scene.device.info.target);
       ze_kernel_handle_t kernel = scene.kernel(image.code, image.request.entryPoint);
       const unsigned* before = scene.memory - 1;
       const long index = 1;
       CHIP_ZE(zeKernelSetArgumentValue, kernel, 0, sizeof before, &before);
       CHIP_ZE(zeKernelSetArgumentValue, kernel, 1, sizeof index, &index);
       CHIP_ZE(zeKernelSetArgumentValue, kernel, 2, sizeof(unsigned), &index);
       scene.run(kernel);
     }},
    {"running-list",
     [](Scene& scene) {
       const auto submit = scene.closedList([&] { scene.stall(); });
       submit();
       submit();
     }},
    {"stale-list",
     [](Scene& scene) {
       const auto submit = scene.closedList([&] { scene.fill(1); });
       CHIP_ZE(zeMemFree, scene.context, scene.memory);
       submit();
     }},
    {"shared-list", [](Scene& scene) { inTwoThreads([&] { scene.fill(1); }); }},
    {"shared-kernel",
     [](Scene& scene) {
       ze_kernel_handle_t kernel = scene.follower(nullptr, 0);
       inTwoThreads([&] { CHIP_ZE(zeKernelSetGroupSize, kernel, 1, 1, 1); });
     }},
    {"leak", [](Scene& scene) { CHIP_ZE(zeContextDestroy, scene.context); }},
    // Only the validation layer sees this one, and the program ignores its answer.
    {"ignored-refusal", [](Scene& scene) { api().zeMemFree(scene.context, nullptr); }},
    {"leak-at-exit", [](Scene&) {}},
};

}  // namespace

int main(int, char** arguments) {
  Scene scene;
  try {
    kMisuses.at(arguments[1])(scene);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::_Exit(EXIT_FAILURE);
  }
}
