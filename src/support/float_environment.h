// Keeps the program's floating-point traps, rounding mode and FTZ/DAZ away from the runtime.
#pragma once

#include <xmmintrin.h>

#include <cfenv>
#include <cstdint>

namespace chip {

// Gives this thread the default environment for a scope, then puts back what it had. Threads that
// start meanwhile inherit the default. Where nothing differs, it only reads the control registers.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    uint16_t x87 = 0;
    asm volatile("fnstcw %0" : "=m"(x87));
    wasChanged_ = (sse_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK || x87 != kDefaultX87;
    if (!wasChanged_) return;
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() {
    if (wasChanged_)
      std::fesetenv(&saved_);
    else if (_mm_getcsr() != sse_)
      _mm_setcsr(sse_);
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  static constexpr uint16_t kDefaultX87 = 0x37f;

  const unsigned sse_ = _mm_getcsr();
  bool wasChanged_;
  std::fenv_t saved_;
};

}  // namespace chip
