chip_hip_object(hip_runner hip_runner hip_runner.hip -O3)
add_executable(bench-kernels main.cpp ../measure.cpp opencl_runner.cpp problems.cpp ${hip_runner})
target_compile_definitions(bench-kernels PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(bench-kernels PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench-kernels PRIVATE CHIP OpenCL::OpenCL ${CMAKE_DL_LIBS})
set_source_files_properties(opencl_runner.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-c23-extensions OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/twins.cl)

# The same source under nvcc, as a library that the benchmark opens on an NVIDIA GPU.
if(CHIP_NVCC AND CHIP_TEST_OFFLOAD_ARCH)
  set(library ${CHIP_TEST_BIN_DIR}/bench-kernels-cuda.so)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${CHIP_NVCC} -std=c++20 -O3 -arch=${CHIP_TEST_OFFLOAD_ARCH} --extended-lambda -shared
            -Xcompiler -fPIC -x cu ${CMAKE_CURRENT_SOURCE_DIR}/hip_runner.hip -o ${library}
    DEPENDS hip_runner.hip independent.h tiled.h warps.h sizes.h ../runner.h
    VERBATIM)
  add_custom_target(bench-kernels-cuda DEPENDS ${library})
  add_dependencies(bench-kernels bench-kernels-cuda)
endif()

# A test of the results only: speed is never a test.
chip_device_test(bench/kernels COMMAND ${CHIP_TEST_BIN_DIR}/bench-kernels --check)
