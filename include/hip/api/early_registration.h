/* Clang announces a file's kernels and variables after that file's static constructors have run.
   This does it before them as well, so that they can launch kernels and use managed variables. */
#pragma once

#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__) && defined(__x86_64__)
/* Only the assembler can name Clang's function, and a file without device code has none. */
__attribute__((constructor(101))) static void __hipRegisterEarly() {
  void (*announce)(void*);
  __asm__(
      ".weakref __hip_module_ctor_if_any, __hip_module_ctor\n"
      "movq __hip_module_ctor_if_any@GOTPCREL(%%rip), %0"
      : "=r"(announce));
  if (announce) announce(0);
}
#endif
