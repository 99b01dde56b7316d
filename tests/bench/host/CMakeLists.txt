chip_hip_object(hip_driver bench_hip_driver hip_driver.hip -O3)
chip_hip_object(small_calls bench_small_calls small_calls.hip -O3)
add_executable(bench-host
  against_cuda.cpp main.cpp level_zero_driver.cpp memory.cpp opencl_driver.cpp report.cpp
  scaling.cpp submission.cpp transfers.cpp ../measure.cpp ${hip_driver} ${small_calls})
target_compile_definitions(bench-host PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(bench-host PRIVATE CHIP OpenCL::OpenCL chip_level_zero contract_images)

# The tests that take every HIP source use the flags given last.
chip_hip_program(bench-start-2000 start.hip -DKERNELS=2000)
chip_hip_program(bench-start-1 start.hip)
chip_hip_program(bench-whole whole_program.hip)
add_dependencies(bench-host bench-start-1 bench-start-2000 bench-whole)

# The same sources under nvcc: a library that the benchmark opens on an NVIDIA GPU, and a program.
if(CHIP_NVCC AND CHIP_TEST_OFFLOAD_ARCH)
  set(library ${CHIP_TEST_BIN_DIR}/bench-host-cuda.so)
  set(program ${CHIP_TEST_BIN_DIR}/bench-whole-cuda)
  set(nvcc ${CHIP_NVCC} -std=c++20 -O3 -arch=${CHIP_TEST_OFFLOAD_ARCH} -x cu)
  add_custom_command(
    OUTPUT ${library} ${program}
    COMMAND ${nvcc} -shared -Xcompiler -fPIC small_calls.hip transfers.cpp -o ${library}
    COMMAND ${nvcc} whole_program.hip -o ${program}
    DEPENDS either_api.h small_calls.h small_calls.hip transfers.cpp transfers.h whole_program.hip
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  add_custom_target(bench-host-cuda DEPENDS ${library} ${program})
  add_dependencies(bench-host bench-host-cuda)
endif()

# A test of the results only: speed is never a test.
foreach(driver IN LISTS CHIP_TEST_DRIVERS)
  if(driver MATCHES "^(system|pocl|ze-sim)$")
    chip_device_test(bench/host COMMAND $<TARGET_FILE:bench-host> --check DRIVERS ${driver})
  endif()
endforeach()
