// Changes what an interrupted kernel does next, by reading its x86-64 code. For signal handlers.
#pragma once

#include <ucontext.h>

#include <cstdint>
#include <optional>

namespace chip::backend::opencl::cpu {

// Unwinds the kernel's frames, so that the thread resumes in the driver as if the block had ended.
// Gives an address in the outermost frame; or nothing, with no change, if the thread is not in a
// kernel or its stack is damaged.
std::optional<uintptr_t> returnFromKernel(ucontext_t& context);

// Steps over the DIV or IDIV that trapped. Returns false if the instruction is neither.
bool skipDivision(ucontext_t& context);

// Makes every later call of the function return at once, or undoes that. One thread at a time.
void disableFunction(uintptr_t entry);
void enableFunctionsWhere(bool (*isStillLoaded)(uintptr_t entry));

}  // namespace chip::backend::opencl::cpu
