#include "backend/opencl/platforms.h"
#include "backend/opencl/quirks.h"
#include "interop/raw.h"

namespace {

using namespace chip::backend::opencl;

class RawOpenCl final : public Raw {
 public:
  RawOpenCl(const Api& api, const chipNativeDevice& handles) : api_(api) { native = handles; }

  void* makeQueue() override {
    return api_.clCreateCommandQueueWithProperties(
        context(), static_cast<cl_device_id>(native.device), nullptr, nullptr);
  }

  int* allocate(size_t count) override {
    return static_cast<int*>(api_.clSVMAlloc(context(), CL_MEM_READ_WRITE, count * sizeof(int), 0));
  }

  void* copy(void* queue, void* to, const void* from, size_t bytes, void* after) override {
    cl_event event = nullptr;
    const auto wait = static_cast<cl_event>(after);
    check(api_.clEnqueueSVMMemcpy(static_cast<cl_command_queue>(queue), CL_FALSE, to, from, bytes,
                                  wait != nullptr, wait ? &wait : nullptr, &event),
          "clEnqueueSVMMemcpy");
    return event;
  }

 private:
  cl_context context() const { return static_cast<cl_context>(native.context); }

  const Api api_;
};

}  // namespace

std::unique_ptr<Raw> rawOpenCl(const chipNativeDevice* native) {
  std::vector<Platform> platforms = findInstalledPlatforms().platforms;
  if (platforms.empty()) platforms = findBundledPlatforms().platforms;
  for (const auto& [api, id] : platforms) {
    if (native && native->platform == id) return std::make_unique<RawOpenCl>(api, *native);
    cl_device_id devices[8];
    cl_uint count = 0;
    if (native || api.clGetDeviceIDs(id, CL_DEVICE_TYPE_ALL, 8, devices, &count)) continue;
    count = std::min(count, 8u);
    const bool takesKernels =
        quirksOf(queryText(api.clGetPlatformInfo, id, CL_PLATFORM_NAME),
                 chip::backend::DeviceType::Gpu)
            .takesPtx ||
        queryText(api.clGetDeviceInfo, devices[count - 1], CL_DEVICE_IL_VERSION)
            .starts_with("SPIR-V");
    if (!takesKernels) continue;
    cl_context context = api.clCreateContext(nullptr, count, devices, nullptr, nullptr, nullptr);
    return std::make_unique<RawOpenCl>(
        api, chipNativeDevice{chipNativeApiOpenCL, id, devices[count - 1], context});
  }
  return nullptr;
}
