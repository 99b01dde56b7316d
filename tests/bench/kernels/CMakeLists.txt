chip_hip_object(hip_runner hip_runner hip_runner.hip -O3)
add_executable(bench-kernels main.cpp ../measure.cpp opencl_runner.cpp problems.cpp ${hip_runner})
target_compile_definitions(bench-kernels PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(bench-kernels PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench-kernels PRIVATE CHIP OpenCL::OpenCL ${CMAKE_DL_LIBS})
set_source_files_properties(opencl_runner.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-c23-extensions OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/twins.cl)

chip_cuda_baseline(bench-kernels hip_runner.hip independent.h tiled.h warps.h sizes.h)

# A test of the results only: speed is never a test.
chip_device_test(bench/kernels COMMAND ${CHIP_TEST_BIN_DIR}/bench-kernels --check)
