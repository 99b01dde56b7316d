chip_hip_object(hip_driver bench_hip_driver hip_driver.hip -O3)
add_executable(bench-host
  main.cpp level_zero_driver.cpp memory.cpp opencl_driver.cpp report.cpp scaling.cpp submission.cpp
  transfers.cpp ../measure.cpp ${hip_driver})
target_compile_definitions(bench-host PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(bench-host PRIVATE CHIP OpenCL::OpenCL chip_level_zero contract_images)

# The tests that take every HIP source use the flags given last.
chip_hip_program(bench-start-2000 start.hip -DKERNELS=2000)
chip_hip_program(bench-start-1 start.hip)
add_dependencies(bench-host bench-start-1 bench-start-2000)

# The same source under nvcc, as a library that the benchmark opens on an NVIDIA GPU.
if(CHIP_NVCC AND CHIP_TEST_OFFLOAD_ARCH)
  set(library ${CHIP_TEST_BIN_DIR}/bench-host-cuda.so)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${CHIP_NVCC} -std=c++20 -O3 -shared -Xcompiler -fPIC
            -x cu ${CMAKE_CURRENT_SOURCE_DIR}/transfers.cpp -o ${library}
    DEPENDS transfers.cpp transfers.h
    VERBATIM)
  add_custom_target(bench-host-cuda DEPENDS ${library})
  add_dependencies(bench-host bench-host-cuda)
endif()

# A test of the results only: speed is never a test.
foreach(driver IN LISTS CHIP_TEST_DRIVERS)
  if(driver MATCHES "^(system|pocl|ze-sim)$")
    chip_device_test(bench/host COMMAND $<TARGET_FILE:bench-host> --check DRIVERS ${driver})
  endif()
endforeach()
