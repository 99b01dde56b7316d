#include "backend/opencl/discover.h"

#include <algorithm>

#include "backend/opencl/cpu/pocl_environment.h"
#include "backend/opencl/device.h"
#include "backend/opencl/nvidia_channels.h"
#include "backend/paging.h"
#include "support/text.h"

namespace chip::backend::opencl {
namespace {

// The sub-devices of a multi-tile GPU, which are never released; otherwise the device itself.
std::vector<cl_device_id> tilesOf(const Api& api, cl_device_id id) {
  constexpr cl_device_partition_property kByTile[] = {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                                                      CL_DEVICE_AFFINITY_DOMAIN_NUMA, 0};
  cl_device_type type = 0;
  cl_uint count = 0;
  api.clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  api.clGetDeviceInfo(id, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, sizeof count, &count, nullptr);
  if (!(type & CL_DEVICE_TYPE_GPU) || count < 2 || !api.clCreateSubDevices ||
      api.clCreateSubDevices(id, kByTile, 0, nullptr, &count) || count < 2) {
    return {id};
  }
  std::vector<cl_device_id> tiles(count);
  if (api.clCreateSubDevices(id, kByTile, count, tiles.data(), nullptr)) return {id};
  return tiles;
}

std::vector<cl_device_id> devicesOf(const Platform& platform) {
  const auto list = platform.api.clGetDeviceIDs;
  cl_uint count = 0;
  if (!list || list(platform.id, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) || !count) return {};
  std::vector<cl_device_id> ids(count);
  if (list(platform.id, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr)) return {};
  std::vector<cl_device_id> tiles;
  for (cl_device_id id : ids)
    std::ranges::copy(tilesOf(platform.api, id), std::back_inserter(tiles));
  return tiles;
}

Discovery devicesOf(const PlatformSearch& search, std::optional<MemoryModel> model) {
  Discovery found{.reasonsPassedOver = search.problems};
  for (uint32_t platformIndex = 0; platformIndex < search.platforms.size(); ++platformIndex) {
    const Platform& platform = search.platforms[platformIndex];
    const std::string where =
        concat("OpenCL platform '",
               queryText(platform.api.clGetPlatformInfo, platform.id, CL_PLATFORM_NAME), "'");
    const std::vector<cl_device_id> ids = devicesOf(platform);
    if (ids.empty()) found.reasonsPassedOver.push_back(where + " has no device");
    for (uint32_t index = 0; index < ids.size(); ++index) {
      try {
        const Description description = describe(platform, ids[index], model);
        found.candidates.push_back({description.info, platformIndex, index,
                                    [description] { return openDevice(description); },
                                    std::bind_front(adoptDevice, description)});
      } catch (const Error& reason) {
        const std::string name =
            queryText(platform.api.clGetDeviceInfo, ids[index], CL_DEVICE_NAME);
        found.reasonsPassedOver.push_back(concat("'", name, "' on ", where, ": ", reason.what()));
      }
    }
  }
  return found;
}

Discovery examine(PlatformSearch (*find)(), std::optional<MemoryModel> model) {
  const cpu::UsablePoclCache cache;
  return devicesOf(find(), model);
}

}  // namespace

Discovery discover(const Needs& needs) {
  std::optional<FewNvidiaChannels> fewChannels;
  if (!needs.manyQueues) fewChannels.emplace();
  // Loading a CPU's driver, with its LLVM, takes tens of milliseconds.
  Discovery found;
  if (!needs.cpusBesideGpus) found = devicesOf(findNvidiaPlatformBesideCpus(), std::nullopt);
  if (!found.candidates.empty()) return found;
  watchForPager(backend::Api::OpenCL,
                [&] { found = examine(findInstalledPlatforms, std::nullopt); });
  return found;
}

Discovery discoverWith(MemoryModel model) { return examine(findInstalledPlatforms, model); }

Discovery discoverBundled() { return examine(findBundledPlatforms, std::nullopt); }

}  // namespace chip::backend::opencl
