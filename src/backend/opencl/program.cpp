#include "backend/opencl/program.h"

#include <algorithm>

#include "support/text.h"

namespace chip::backend::opencl {
namespace {

Owned<cl_program> createProgram(const Context& context, ProgramForm form, std::string_view bytes) {
  const Api& api = context.api();
  const char* text = bytes.data();
  const auto* data = reinterpret_cast<const unsigned char*>(text);
  const size_t size = bytes.size();
  cl_int status = CL_SUCCESS;
  Owned<cl_program> program(nullptr, api.clReleaseProgram);
  if (form == ProgramForm::Source) {
    program.reset(api.clCreateProgramWithSource(context.get(), 1, &text, &size, &status));
  } else if (form == ProgramForm::Spirv) {
    program.reset(api.clCreateProgramWithIL(context.get(), data, size, &status));
  } else {
    program.reset(api.clCreateProgramWithBinary(context.get(), 1, &context.device().id, &size,
                                                &data, nullptr, &status));
  }
  check(status, "clCreateProgram", Failure::BuildFailed);
  return program;
}

}  // namespace

Owned<cl_program> buildProgram(const Context& context, ProgramForm form, std::string_view bytes) {
  const Api& api = context.api();
  const Description& device = context.device();
  Owned<cl_program> program = createProgram(context, form, bytes);
  // Our sources need no more, and Intel's driver 22.43 cannot compile OpenCL C 3.0 for PVC.
  const char* options =
      (form == ProgramForm::Source ? device.compilerOptions : device.buildOptions).c_str();
  const cl_int status = api.clBuildProgram(program.get(), 1, &device.id, options, nullptr, nullptr);
  if (status == CL_SUCCESS) return program;
  throw Error(Failure::BuildFailed, concat("clBuildProgram failed with ", statusName(status), ":\n",
                                           trimmed(buildLogOf(context, program.get()))));
}

std::string buildLogOf(const Context& context, cl_program program) {
  return queryText(context.api().clGetProgramBuildInfo, program, context.device().id,
                   CL_PROGRAM_BUILD_LOG);
}

// A program has a binary for each device of its context, which an adopted one may have several of.
std::string binaryOf(const Context& context, cl_program program) {
  const auto getInfo = context.api().clGetProgramInfo;
  const auto devices = queryList<cl_device_id>(getInfo, program, CL_PROGRAM_DEVICES);
  const auto sizes = queryList<size_t>(getInfo, program, CL_PROGRAM_BINARY_SIZES);
  const size_t ours = std::ranges::find(devices, context.device().id) - devices.begin();
  if (ours >= sizes.size() || sizes.size() != devices.size())
    throw Error(Failure::Driver, "the driver gives no binary");
  std::vector<std::string> binaries;
  std::vector<char*> starts;
  for (const size_t size : sizes) binaries.emplace_back(size, '\0');
  for (std::string& binary : binaries) starts.push_back(binary.data());
  check(
      getInfo(program, CL_PROGRAM_BINARIES, starts.size() * sizeof(char*), starts.data(), nullptr),
      "clGetProgramInfo");
  return std::move(binaries[ours]);
}

}  // namespace chip::backend::opencl
