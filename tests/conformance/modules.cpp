#include <hip/hip_ext.h>

#include "conformance/fixture.h"
#include "support/files.h"

namespace {

std::string modulePath() { return beside("conformance_module.co"); }

using Module = Scoped<hipModule_t, hipModuleUnload>;

}  // namespace

TEST_CASE("A module's kernels take both forms of arguments, and see its variables", "[modules]") {
  Module module;
  if (GENERATE(true, false)) {
    OK(hipModuleLoad(&module.handle, modulePath().c_str()));
  } else {
    OK(hipModuleLoadDataEx(&module.handle, chip::readFile(modulePath()).data(), 0, nullptr,
                           nullptr));
  }
  hipFunction_t scale = given(hipModuleGetFunction, module.handle, "scale");
  const Buffer values(counting(2, 1));
  struct {
    char sign;
    int* values;
    long long factor;
  } packed{-1, values, 3};
  void* each[] = {&packed.sign, &packed.values, &packed.factor};
  OK(hipModuleLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 0, nullptr, each, nullptr));
  CHECK(values.values() == std::vector{97, 94});

  size_t bytes = 0;
  OK(hipMemsetD32(given(hipModuleGetGlobal, &bytes, module.handle, "offset"), 1000, 1));
  CHECK(bytes == sizeof(int));
  bytes = sizeof packed;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                   HIP_LAUNCH_PARAM_END};
  OK(hipExtModuleLaunchKernel(scale, 2, 1, 1, 2, 1, 1, 0, nullptr, nullptr, extra));
  CHECK(values.values() == std::vector{709, 718});
  CHECK(*static_cast<int*>(given(hipModuleGetGlobal, nullptr, module.handle, "calls")) == 42);

  INVALID(hipModuleLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 0, nullptr, each, extra));
  INVALID(hipModuleLaunchKernel(scale, 0, 1, 1, 2, 1, 1, 0, nullptr, each, nullptr));
  INVALID(hipExtModuleLaunchKernel(scale, 2, 1, 1, ~0u, 1, 1, 0, nullptr, each, nullptr));
  --bytes;
  INVALID(hipModuleLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 0, nullptr, nullptr, extra));
}

TEST_CASE("A module may be unloaded while its kernel is queued", "[modules]") {
  hipModule_t module = given(hipModuleLoad, modulePath().c_str());
  hipFunction_t scale = given(hipModuleGetFunction, module, "scale");
  const Buffer value(counting(1, 5));
  char sign = 1;
  int* pointer = value;
  long long factor = 2;
  void* arguments[] = {&sign, &pointer, &factor};
  Hold hold(nullptr);
  OK(hipModuleLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  OK(hipModuleUnload(module));
  hold.release();
  CHECK(value.value() == 110);
  FAILS(hipErrorInvalidHandle,
        hipModuleLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  FAILS(hipErrorNotFound, hipModuleUnload(module));
}

TEST_CASE("A module's texture reference can be bound", "[modules]") {
  Module module;
  OK(hipModuleLoad(&module.handle, modulePath().c_str()));
  textureReference* table = given(hipModuleGetTexRef, module.handle, "table");
  const Buffer<float> values(counting<float>(4, 10)), out;
  OK(hipTexRefSetFormat(table, HIP_AD_FORMAT_FLOAT, 1));
  OK(hipTexRefSetAddress(nullptr, table, values, values.bytes()));
  OK(hipTexRefSetAddressMode(table, 0, hipAddressModeBorder));
  CHECK(given(hipTexRefGetAddressMode, table, 0) == hipAddressModeBorder);
  CHECK(given(hipTexRefGetAddress, table) == values.get());
  float* pointer = out;
  void* arguments[] = {&pointer};
  OK(hipModuleLaunchKernel(given(hipModuleGetFunction, module.handle, "lookUp"), 1, 1, 1, 1, 1, 1,
                           0, nullptr, arguments, nullptr));
  CHECK(out.value() == 12);
}

TEST_CASE("Bad modules and names are refused", "[modules]") {
  Module module;
  FAILS(hipErrorFileNotFound, hipModuleLoad(&module.handle, "no such file"));
  INVALID(hipModuleLoad(&module.handle, ""));
  FAILS(hipErrorInvalidImage, hipModuleLoadData(&module.handle, std::string(100, 'x').c_str()));
  const chip::ScratchFolder folder;
  chip::writeFile(folder / "cut short", chip::readFile(modulePath()).substr(0, 200));
  FAILS(hipErrorInvalidImage, hipModuleLoad(&module.handle, (folder / "cut short").c_str()));
  CHECK(module.handle == nullptr);

  OK(hipModuleLoad(&module.handle, modulePath().c_str()));
  hipFunction_t function = nullptr;
  void* address = nullptr;
  FAILS(hipErrorNotFound, hipModuleGetFunction(&function, module, "offset"));
  FAILS(hipErrorNotFound, hipModuleGetGlobal(&address, nullptr, module, "scale"));
}
