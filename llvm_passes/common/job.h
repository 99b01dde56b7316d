#pragma once

#include "code/description.h"
#include "code/target.h"

namespace chip::passes {

// What chip-jit is asked to build. Both are at their defaults while Clang compiles a module.
struct Job {
  code::KernelDescription kernel;
  code::Target target;
};

}  // namespace chip::passes
