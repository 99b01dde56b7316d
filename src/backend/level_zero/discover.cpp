#include "backend/level_zero/discover.h"

#include "backend/level_zero/device.h"
#include "backend/paging.h"
#include "support/error.h"
#include "support/text.h"

namespace chip::backend::level_zero {
namespace {

// zeInit comes first because zeInitDrivers leaves out drivers older than API 1.10, which older
// integrated GPUs are stuck with. Handles from the two must not be mixed.
std::vector<ze_driver_handle_t> startDrivers() {
  const ze_result_t result = api().zeInit(ZE_INIT_FLAG_GPU_ONLY);
  if (result == ZE_RESULT_SUCCESS) {
    return queryList<ze_driver_handle_t>([](auto... list) { CHIP_ZE(zeDriverGet, list...); });
  }
  InitDriversDescriptor descriptor;
  uint32_t count = 0;
  if (api().zeInitDrivers &&
      api().zeInitDrivers(&count, nullptr, &descriptor) == ZE_RESULT_SUCCESS) {
    return queryList<ze_driver_handle_t>(
        [&](auto... list) { CHIP_ZE(zeInitDrivers, list..., &descriptor); });
  }
  if (result == ZE_RESULT_ERROR_UNINITIALIZED) return {};
  fail(result, "zeInit");
}

void orPassOver(Discovery& found, const auto& step) {
  try {
    step();
  } catch (const Error& error) {
    found.reasonsPassedOver.push_back(concat("Level Zero: ", error.what()));
  }
}

void addDevices(ze_driver_handle_t handle, uint32_t platformIndex, Discovery& found) {
  const DriverDescription driver = describeDriver(handle);
  const auto context = std::make_shared<SharedContext>(handle);
  if (driver.devices.empty()) throw Error(Failure::Driver, "a driver has no devices");
  for (uint32_t index = 0; index < driver.devices.size(); ++index) {
    orPassOver(found, [&] {
      const DeviceDescription device = describeDevice(driver, driver.devices[index]);
      found.candidates.push_back({device.info, platformIndex, index,
                                  [=] { return openDevice(device, context->open()); },
                                  std::bind_front(adoptDevice, device)});
    });
  }
}

}  // namespace

Discovery discover() {
  Discovery found;
  orPassOver(found, [&] {
    std::vector<ze_driver_handle_t> drivers;
    watchForPager(Api::LevelZero, [&] { drivers = startDrivers(); });
    if (drivers.empty()) {
      throw Error(Failure::Driver,
                  "no driver found a GPU that it may open (see the permissions of /dev/dri)");
    }
    for (uint32_t index = 0; index < drivers.size(); ++index) {
      orPassOver(found, [&] { addDevices(drivers[index], index, found); });
    }
  });
  return found;
}

}  // namespace chip::backend::level_zero
