#include "backend/opencl/device.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>

#include "backend/opencl/cpu/kernel_code.h"
#include "backend/opencl/cpu/pocl_environment.h"
#include "backend/opencl/cpu/progress_watch.h"
#include "backend/opencl/events.h"
#include "backend/opencl/nvidia_free_memory.h"
#include "backend/opencl/nvidia_registers.h"
#include "backend/opencl/queue.h"
#include "support/loader_lock.h"
#include "support/text.h"

namespace chip::backend::opencl {
namespace {

std::unique_ptr<Memory> makeMemory(const Context& context) {
  const MemoryModel model = context.device().memoryModel;
  if (context.device().quirks.buffersHaveAddresses) return makeNvidiaMemory(context);
  if (model == MemoryModel::System) return makeSystemMemory(context);
  return model == MemoryModel::Usm ? makeUsmMemory(context) : makeSvmMemory(context);
}

// Under cl_khr_icd 2, a loader crashes on the handles of a driver that it did not load itself.
void requireLoaderKnows(const Platform& platform) {
  void* loader = dlopen(kLoader, RTLD_LAZY | RTLD_NOLOAD);
  const cl_icd_dispatch& table = **reinterpret_cast<const cl_icd_dispatch* const*>(platform.id);
  if (!loader || reinterpret_cast<intptr_t>(table.clGetPlatformIDs) != CL_ICD2_TAG_KHR ||
      dlsym(loader, "clFinish") == reinterpret_cast<void*>(platform.api.clFinish))
    return;
  throw Error(Failure::Unsupported,
              "the OpenCL loader does not list HIP's driver, so it cannot use its handles; set "
              "OCL_ICD_VENDORS to the folder of the driver's .icd file");
}

class OpenClDevice final : public Device, Interop {
 public:
  OpenClDevice(const Description& description, cl_context adopted)
      : context_(description, adopted) {
    if (description.quirks.compilesInChildren) cpu::adjustPocl();
    if (description.quirks.loadsKernelsAsLibraries) LoaderLockGuard::alwaysGiveUpLock();
    cpu::startThreads(context_);
  }

  const DeviceInfo& info() const override { return context_.device().info; }

  void* allocate(MemoryKind kind, size_t bytes) override {
    const bool mightFit = bytes <= (kind == MemoryKind::Device ? info().memoryBytes : SIZE_MAX / 2);
    if (void* allocation = mightFit ? memory_->allocate(kind, bytes) : nullptr) return allocation;
    throw Error(Failure::OutOfMemory, concat("the driver cannot allocate ", bytes, " bytes"));
  }

  void free(void* allocation) override { memory_->free(allocation); }

  size_t freeBytes() override {
    return context_.device().quirks.reportsFreeMemoryByNvml ? nvidiaFreeBytes(info()) : SIZE_MAX;
  }

  std::shared_ptr<void> pinHostMemory(void* start, size_t bytes) override {
    return memory_->pinHostMemory(start, bytes);
  }

  void recover() override {
    if (context_.device().runsKernelsInProcess()) context_.kernelFaults().recover();
  }

  // Each device has a context of its own, so only ordinary memory is shared between them.
  bool reaches(const Device& owner, MemoryKind kind) const override {
    return info().reachesPageableMemory &&
           (kind == MemoryKind::Host ||
            (owner.info().type == DeviceType::Cpu && owner.info().reachesPageableMemory));
  }

  Sharing* sharing() override { return memory_->sharing(); }
  VirtualMemory* virtualMemory() override { return memory_->virtualMemory(); }
  Interop& interop() override { return *this; }

  std::unique_ptr<Queue> makeQueue(Priority priority) override {
    return opencl::makeQueue(context_, *memory_, transfers_, markers_, priority);
  }

  std::unique_ptr<Recording> startRecording() override {
    return std::make_unique<OpenClRecording>(*memory_);
  }

  std::unique_ptr<Kernel> build(std::string_view image, const KernelRequest& request) override {
    if (!context_.device().quirks.takesPtx)
      return makeKernel(buildProgram(context_, ProgramForm::Spirv, image), request);
    if (!request.blocksMayWait) return load(image, request);
    Owned<cl_program> program = buildProgram(context_, ProgramForm::Binary, madeUnique(image));
    const uint32_t registers = registersInLog(buildLogOf(context_, program.get()));
    return makeKernel(std::move(program), request, registers);
  }

  std::unique_ptr<Kernel> load(std::string_view binary, const KernelRequest& request) override {
    const uint32_t registers = context_.device().quirks.takesPtx ? takeRegisters(binary) : 0;
    return makeKernel(buildProgram(context_, ProgramForm::Binary, binary), request, registers);
  }

 private:
  void useNativePointers() override { memory_->useNativePointers(); }

  NativeHandles handles() const override {
    requireLoaderKnows(context_.device().platform);
    return {context_.device().platform.id, context_.device().id, context_.get()};
  }

  std::unique_ptr<Queue> adoptQueue(void* queue) override {
    return opencl::adoptQueue(context_, *memory_, transfers_, markers_,
                              static_cast<cl_command_queue>(queue));
  }

  std::shared_ptr<Marker> adoptEvent(void* event) override {
    return EventMarker::adopt(context_, static_cast<cl_event>(event));
  }

  void adoptMemory(MemoryKind, void* start, size_t bytes) override { memory_->add(start, bytes); }
  void forgetMemory(void* start) override { memory_->forget(start); }

  std::unique_ptr<Kernel> makeKernel(Owned<cl_program> program, const KernelRequest& request,
                                     uint32_t registers = 0) {
    const uintptr_t entry = jitAddressOf(program.get(), request.entryPoint);
    auto kernel =
        std::make_unique<OpenClKernel>(context_, *memory_, std::move(program), request, registers);
    if (entry) kernel->keepUntilDestroyed(cpu::listJitKernel(entry, request.entryPoint));
    if (context_.device().runsKernelsInProcess()) cpu::handleKernelSignals();
    if (request.mayWait) cpu::prepareToWatch(context_);
    if (request.blocksMayWait) memory_->expectWaitingKernels();
    return kernel;
  }

  // Zero unless the driver is a CPU's, and has cl_intel_function_pointers.
  uintptr_t jitAddressOf(cl_program program, const std::string& name) const {
    const Description& device = context_.device();
    if (device.quirks.threadPool != ThreadPoolKind::Tbb) return 0;
    const auto ask = reinterpret_cast<cl_int (*)(cl_device_id, cl_program, const char*, cl_ulong*)>(
        context_.api().clGetExtensionFunctionAddressForPlatform(device.platform.id,
                                                                "clGetDeviceFunctionPointerINTEL"));
    cl_ulong address = 0;
    return ask && ask(device.id, program, name.c_str(), &address) == CL_SUCCESS ? address : 0;
  }

  const Context context_;
  const std::unique_ptr<Memory> memory_ = makeMemory(context_);
  Transfers transfers_{context_, *memory_};
  const Markers markers_{context_, *memory_};
};

}  // namespace

std::unique_ptr<Device> openDevice(const Description& description) {
  return std::make_unique<OpenClDevice>(description, nullptr);
}

std::unique_ptr<Device> adoptDevice(Description description, const NativeHandles& handles) {
  if (handles.platform != description.platform.id) return nullptr;
  // Each call of clCreateSubDevices gives new handles, so tiles are matched by UUID.
  using Uuid = decltype(description.info.uuid);
  const auto id = static_cast<cl_device_id>(handles.device);
  const auto ask = description.platform.api.clGetDeviceInfo;
  const bool isSameTile = description.info.uuid != Uuid{} &&
                          queryValue<cl_device_id>(ask, id, CL_DEVICE_PARENT_DEVICE) &&
                          queryValue<cl_device_id>(ask, description.id, CL_DEVICE_PARENT_DEVICE) &&
                          queryValue<Uuid>(ask, id, CL_DEVICE_UUID_KHR) == description.info.uuid;
  if (id != description.id && !isSameTile) return nullptr;
  description.id = id;
  return std::make_unique<OpenClDevice>(description, static_cast<cl_context>(handles.context));
}

}  // namespace chip::backend::opencl
