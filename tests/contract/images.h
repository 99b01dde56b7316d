// The kernels of kernels.hip, as a device would be given them.
#pragma once

#include <string>

#include "backend/backend.h"
#include "code/variant.h"

namespace contract {

struct Image {
  std::string code;
  chip::backend::KernelRequest request;
};

Image imageOf(const std::string& kernel, chip::code::Target target,
              const chip::code::Variant& variant = {});

}  // namespace contract
