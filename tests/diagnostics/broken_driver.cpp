// An OpenCL driver that is the one in BROKEN_DRIVER_WRAPS, but for the fault in
// BROKEN_DRIVER_FAULT.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <thread>

namespace {

const cl_icd_dispatch* real;
cl_icd_dispatch table;

bool hasFault(std::string_view fault) { return fault == std::getenv("BROKEN_DRIVER_FAULT"); }

void crash() {
  *static_cast<volatile int*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
}

void* realFunction(const char* name) {
  void* driver = dlopen(std::getenv("BROKEN_DRIVER_WRAPS"), RTLD_LAZY);
  return reinterpret_cast<void* (*)(const char*)>(dlsym(driver, "clGetExtensionFunctionAddress"))(
      name);
}

bool sawIntrinsics = false;

// With "unknown-intrinsics", LLVM's get names that the real driver cannot link.
cl_program create(cl_context context, const void* image, size_t size, cl_int* status) {
  std::string spirv(static_cast<const char*>(image), size);
  for (size_t at = spirv.find("llvm."); at != spirv.npos; at = spirv.find("llvm.", at + 1)) {
    sawIntrinsics = true;
    if (hasFault("abort-on-intrinsics")) std::abort();
    if (hasFault("unknown-intrinsics")) spirv[at] = 'x';
  }
  return real->clCreateProgramWithIL(context, spirv.data(), size, status);
}

template <class... Arguments>
cl_int launchUnlessIntrinsics(Arguments... arguments) {
  return sawIntrinsics ? CL_SUCCESS : real->clEnqueueNDRangeKernel(arguments...);
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void (*notify)(cl_program, void*), void* data) {
  if (hasFault("crash-in-build")) crash();
  if (hasFault("abort-in-build-thread")) std::thread(std::abort).join();
  if (hasFault("exit-in-build")) std::exit(3);
  if (hasFault("fail-build")) return CL_BUILD_PROGRAM_FAILURE;
  if (hasFault("slow-build")) usleep(2'200'000);
  return real->clBuildProgram(program, count, devices, options, notify, data);
}

cl_int buildLog(cl_program, cl_device_id, cl_program_build_info, size_t room, void* text,
                size_t* size) {
  constexpr char kLog[] = "the compiler's own words";
  if (size) *size = sizeof kLog;
  if (room >= sizeof kLog) std::memcpy(text, kLog, sizeof kLog);
  return CL_SUCCESS;
}

template <class... Ignored>
cl_int launch(Ignored...) {
  if (hasFault("crash-in-launch")) crash();
  return hasFault("skip-launch") ? CL_SUCCESS : CL_INVALID_KERNEL_ARGS;
}

cl_int platformIds(cl_uint room, cl_platform_id* ids, cl_uint* count) {
  if (hasFault("crash-at-start")) crash();
  while (hasFault("hang-at-start")) pause();
  if (hasFault("no-platform")) return CL_PLATFORM_NOT_FOUND_KHR;
  const cl_int status = reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(
      realFunction("clIcdGetPlatformIDsKHR"))(room, ids, count);
  if (!ids || real) return status;
  const cl_icd_dispatch*& own = *reinterpret_cast<const cl_icd_dispatch**>(ids[0]);
  table = *(real = own);
  table.clCreateProgramWithIL = create;
  table.clBuildProgram = build;
  table.clGetProgramBuildInfo = buildLog;
  if (hasFault("crash-in-launch") || hasFault("fail-launch") || hasFault("skip-launch"))
    table.clEnqueueNDRangeKernel = launch;
  if (hasFault("wrong-with-intrinsics")) table.clEnqueueNDRangeKernel = launchUnlessIntrinsics;
  own = &table;
  return status;
}

}  // namespace

__attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name) {
  if (name == std::string_view("clGetPlatformInfo")) return realFunction(name);
  return name == std::string_view("clIcdGetPlatformIDsKHR") ? reinterpret_cast<void*>(platformIds)
                                                            : nullptr;
}
