include(../Unsupported.cmake)

chip_upstream_headers(hipfft)
chip_unsupported_functions(unsupported hipfft api.cpp)
chip_library(hipfft 0 ${unsupported}
  api.cpp copy.hip layout.cpp plan.cpp problem.cpp route.cpp vkfft.cpp)

# Optimising VkFFT would only slow the build: hiprtc takes nearly all of a plan's time.
set_source_files_properties(vkfft.cpp PROPERTIES
  COMPILE_DEFINITIONS VKFFT_BACKEND=2
  COMPILE_OPTIONS "-O0;-isystem${CHIP_ROCM_PREFIX}/include;-isystem${CHIP_ROCM_PREFIX}/include/vkFFT")
