// Builds programs, and takes their binaries.
#pragma once

#include "backend/opencl/context.h"

namespace chip::backend::opencl {

enum class ProgramForm { Source, Spirv, Binary };

// Throws Failure::BuildFailed with the driver's log.
Owned<cl_program> buildProgram(const Context& context, ProgramForm form, std::string_view bytes);

std::string buildLogOf(const Context& context, cl_program program);
std::string binaryOf(const Context& context, cl_program program);

}  // namespace chip::backend::opencl
