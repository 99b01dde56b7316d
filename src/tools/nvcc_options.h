// nvcc's options, as Clang's.
#pragma once

#include <optional>

#include "tools/arguments.h"

namespace chip::tools {

// Carries nvcc's -arch, as the value of __CUDA_ARCH__.
inline constexpr std::string_view kCudaArchitectureOption = "--chip-cuda-arch=";

// Nothing if the argument is not one of nvcc's; otherwise it reads any value from `rest`.
// Spellings that mean something else to Clang are nvcc's only under cucc.
std::optional<Arguments> translateNvccOption(const std::string& argument, ArgumentReader& rest,
                                             Dialect dialect);

// With @FILE in place of --options-file FILE.
Arguments withOptionFilesRespelt(const Arguments& given);

}  // namespace chip::tools
