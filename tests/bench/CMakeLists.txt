# The benchmarks call OpenCL and CUDA themselves for their baselines.
find_package(OpenCL REQUIRED)
find_program(CHIP_NVCC nvcc PATHS /usr/local/cuda/bin)

# A benchmark's source under nvcc, as a library that it opens on an NVIDIA GPU. Headers follow.
function(chip_cuda_baseline benchmark source)
  if(NOT CHIP_NVCC OR NOT CHIP_TEST_OFFLOAD_ARCH)
    return()
  endif()
  set(library ${CHIP_TEST_BIN_DIR}/${benchmark}-cuda.so)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${CHIP_NVCC} -std=c++20 -O3 -arch=${CHIP_TEST_OFFLOAD_ARCH} --extended-lambda -shared
            -Xcompiler -fPIC -x cu ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${library}
    DEPENDS ${source} ${ARGN} ../runner.h
    VERBATIM)
  add_custom_target(${benchmark}-cuda DEPENDS ${library})
  add_dependencies(${benchmark} ${benchmark}-cuda)
endfunction()

add_subdirectory(kernels)
add_subdirectory(plain)
add_subdirectory(host)
add_subdirectory(waves)
add_subdirectory(libraries/blas)
add_subdirectory(libraries/cpu)
add_subdirectory(libraries/gpu)

add_custom_target(benchmarks)
add_dependencies(benchmarks chip chip-kernels bench-kernels bench-plain bench-host bench-waves)
