// An OpenCL driver with one GPU that cannot run HIP. UNUSABLE_DRIVER_LACKS says why: "spirv",
// "svm" or "devices". Every call beyond the queries is null, so using the device would crash.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>

#include <cstdlib>
#include <cstring>
#include <string_view>

struct _cl_platform_id {
  const cl_icd_dispatch* table;
};
struct _cl_device_id {
  const cl_icd_dispatch* table;
};

namespace {

cl_icd_dispatch table;
_cl_platform_id platform{&table};
_cl_device_id device{&table};

bool lacks(std::string_view what) {
  const char* setting = std::getenv("UNUSABLE_DRIVER_LACKS");
  return setting && what == setting;
}

struct Reply {
  size_t room;
  void* value;
  size_t* size;

  cl_int bytes(const void* start, size_t count) const {
    if (value && room < count) return CL_INVALID_VALUE;
    if (value) std::memcpy(value, start, count);
    if (size) *size = count;
    return CL_SUCCESS;
  }
  cl_int text(const char* text) const { return bytes(text, std::strlen(text) + 1); }
  cl_int number(auto number) const { return bytes(&number, sizeof number); }
};

cl_int platformInfo(cl_platform_id, cl_platform_info what, size_t room, void* value, size_t* size) {
  const Reply reply{room, value, size};
  if (what == CL_PLATFORM_VERSION) return reply.text("OpenCL 2.1");
  return reply.text(what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "Unusable");
}

cl_int deviceInfo(cl_device_id, cl_device_info what, size_t room, void* value, size_t* size) {
  const Reply reply{room, value, size};
  if (what == CL_DEVICE_NAME) return reply.text("Useless GPU");
  if (what == CL_DEVICE_VERSION) return reply.text("OpenCL 2.1");
  if (what == CL_DEVICE_IL_VERSION && !lacks("spirv")) return reply.text("SPIR-V_1.2");
  if (what == CL_DEVICE_TYPE) return reply.number(cl_device_type{CL_DEVICE_TYPE_GPU});
  if (what == CL_DEVICE_AVAILABLE) return reply.number(cl_bool{CL_TRUE});
  return what == CL_DEVICE_ADDRESS_BITS ? reply.number(cl_uint{64}) : CL_INVALID_VALUE;
}

cl_int deviceIds(cl_platform_id, cl_device_type type, cl_uint, cl_device_id* ids, cl_uint* count) {
  if (lacks("devices") || !(type & CL_DEVICE_TYPE_GPU)) return CL_DEVICE_NOT_FOUND;
  if (ids) *ids = &device;
  if (count) *count = 1;
  return CL_SUCCESS;
}

cl_int platformIds(cl_uint, cl_platform_id* ids, cl_uint* count) {
  table.clGetPlatformInfo = platformInfo;
  table.clGetDeviceIDs = deviceIds;
  table.clGetDeviceInfo = deviceInfo;
  table.clCreateProgramWithIL = [](cl_context, const void*, size_t, cl_int*) -> cl_program {
    std::abort();
  };
  if (ids) *ids = &platform;
  if (count) *count = 1;
  return CL_SUCCESS;
}

}  // namespace

__attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name) {
  if (name == std::string_view("clGetPlatformInfo")) return reinterpret_cast<void*>(platformInfo);
  return name == std::string_view("clIcdGetPlatformIDsKHR") ? reinterpret_cast<void*>(platformIds)
                                                            : nullptr;
}
