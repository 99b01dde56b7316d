#include "backend/opencl/device.h"

#include "backend/opencl/queue.h"
#include "support/text.h"

namespace chip::backend::opencl {
namespace {

std::unique_ptr<Memory> makeMemory(const Context& context) {
  const MemoryModel model = context.device().memoryModel;
  if (model == MemoryModel::System) return makeSystemMemory(context);
  return model == MemoryModel::Usm ? makeUsmMemory(context) : makeSvmMemory(context);
}

class OpenClDevice final : public Device {
 public:
  explicit OpenClDevice(const Description& description) : context_(description) {}

  const DeviceInfo& info() const override { return context_.device().info; }

  void* allocate(MemoryKind kind, size_t bytes) override {
    const bool mightFit = bytes <= (kind == MemoryKind::Device ? info().memoryBytes : SIZE_MAX / 2);
    if (void* allocation = mightFit ? memory_->allocate(kind, bytes) : nullptr) return allocation;
    throw Error(Failure::OutOfMemory, concat("the driver cannot allocate ", bytes, " bytes"));
  }

  void free(void* allocation) override { memory_->free(allocation); }

  // Each device has a context of its own, so only ordinary memory is shared between them.
  bool reaches(const Device& owner, MemoryKind kind) const override {
    return info().reachesPageableMemory &&
           (kind == MemoryKind::Host ||
            (owner.info().api == backend::Api::OpenCL && owner.info().reachesPageableMemory));
  }

  std::unique_ptr<Queue> makeQueue(Priority priority) override {
    return opencl::makeQueue(context_, *memory_, transfers_, priority);
  }

  std::unique_ptr<Kernel> build(std::string_view image, const KernelRequest& request) override {
    const bool isPtx = context_.device().quirks.takesPtx;
    return makeKernel(isPtx ? ProgramForm::Binary : ProgramForm::Spirv, image, request);
  }

  std::unique_ptr<Kernel> load(std::string_view binary, const KernelRequest& request) override {
    return makeKernel(ProgramForm::Binary, binary, request);
  }

 private:
  std::unique_ptr<Kernel> makeKernel(ProgramForm form, std::string_view bytes,
                                     const KernelRequest& request) {
    return std::make_unique<OpenClKernel>(context_, *memory_, buildProgram(context_, form, bytes),
                                          request);
  }

  const Context context_;
  const std::unique_ptr<Memory> memory_ = makeMemory(context_);
  Transfers transfers_{context_, *memory_};
};

}  // namespace

std::unique_ptr<Device> openDevice(const Description& description) {
  return std::make_unique<OpenClDevice>(description);
}

}  // namespace chip::backend::opencl
