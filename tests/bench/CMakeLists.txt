# The benchmark calls OpenCL itself for its baselines.
find_package(OpenCL REQUIRED)
chip_hip_object(hip_runner hip_runner hip_runner.hip -O3)
add_executable(chip-bench main.cpp measure.cpp opencl_runner.cpp problems.cpp ${hip_runner})
target_compile_definitions(chip-bench PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(chip-bench PRIVATE CHIP OpenCL::OpenCL ${CMAKE_DL_LIBS})

# The same source under nvcc, as a library that the benchmark opens on an NVIDIA GPU.
find_program(CHIP_NVCC nvcc PATHS /usr/local/cuda/bin)
if(CHIP_NVCC AND CHIP_TEST_OFFLOAD_ARCH)
  set(library ${CHIP_TEST_BIN_DIR}/chip-bench-cuda.so)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${CHIP_NVCC} -std=c++20 -O3 -arch=${CHIP_TEST_OFFLOAD_ARCH} -shared -Xcompiler -fPIC
            -x cu ${CMAKE_CURRENT_SOURCE_DIR}/hip_runner.hip -o ${library}
    DEPENDS hip_runner.hip kernels.h runner.h
    VERBATIM)
  add_custom_target(chip-bench-cuda DEPENDS ${library})
  add_dependencies(chip-bench chip-bench-cuda)
endif()

# A test of the results only: speed is never a test.
list(GET CHIP_TEST_DRIVERS 0 driver)
chip_device_test(bench/results COMMAND ${CHIP_TEST_BIN_DIR}/chip-bench --check DRIVERS ${driver})

add_subdirectory(level_zero)
