# The checker, the trace, error messages and hipInfo, each as a user sees it from outside.
find_package(nlohmann_json 3 REQUIRED CONFIG)
chip_hip_program(memory_bugs bugs.hip -g -Wno-gpu-maybe-wrong-side)
chip_hip_program(faults faults.hip)

add_executable(diagnostics checker.cpp errors.cpp hip_info.cpp run.cpp trace.cpp)
target_link_libraries(diagnostics PRIVATE chip_doctor Catch2::Catch2WithMain)
target_compile_options(diagnostics PRIVATE -O0)
target_compile_definitions(diagnostics PRIVATE SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(diagnostics chip memory_bugs faults)
foreach(family checker errors trace hipInfo)
  chip_device_test(diagnostics/${family} CATCH2 diagnostics "[${family}]"
                   LABELS diagnostics)
endforeach()
if(ze-sim IN_LIST CHIP_TEST_DRIVERS)
  chip_device_test(diagnostics/lost-device CATCH2 diagnostics "[lost-device]"
                   LABELS diagnostics DRIVERS ze-sim)
endif()

find_program(CHIP_SPIRV_VAL spirv-val REQUIRED)
add_test(NAME diagnostics/gpu-images COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu_images.sh
         ${PROJECT_BINARY_DIR} ${CHIP_SPIRV_VAL})
set_tests_properties(diagnostics/gpu-images PROPERTIES LABELS diagnostics SKIP_RETURN_CODE 4)

# Right programs give the checker nothing to report.
function(chip_checked_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;LABELS")
  foreach(driver IN LISTS CHIP_TEST_DRIVERS)
    if(driver MATCHES "^ze-sim-")
      continue()
    endif()
    chip_device_test(checked/${name} COMMAND ${test_COMMAND} DRIVERS ${driver}
                     LABELS diagnostics ${test_LABELS})
    set_tests_properties(${driver}/checked/${name} PROPERTIES
      ENVIRONMENT_MODIFICATION CHIP_CHECK=set:memory FAIL_REGULAR_EXPRESSION "CHIP (warn|error)")
    list(APPEND test_LABELS full)
  endforeach()
endfunction()
foreach(sample vector_add dgemm reduction stencil histogram overlapped_streams)
  chip_checked_test(${sample} COMMAND ${CHIP_TEST_BIN_DIR}/${sample})
endforeach()
chip_checked_test(conformance LABELS full COMMAND $<TARGET_FILE:conformance>
                  "~[endurance]~[peers]~[exit]~[processes]~[kernel-faults]")

# Set-ups that are broken on purpose are made from the toolchain's PoCL.
if(NOT CHIP_TOOLCHAIN_PREFIX)
  return()
endif()
chip_device_test(diagnostics/late-link-failure LABELS diagnostics DRIVERS pocl COMMAND env
  POCL_ARGS_CLANG=-lnothing POCL_KERNEL_CACHE=0 CHIP_CACHE_MB=0 ${CHIP_TEST_BIN_DIR}/vector_add)
set_tests_properties(pocl/diagnostics/late-link-failure PROPERTIES
  PASS_REGULAR_EXPRESSION "the first launch of [^ ]* ended with")

add_library(broken_driver MODULE broken_driver.cpp)
target_include_directories(broken_driver SYSTEM PRIVATE ${CHIP_OPENCL_INCLUDE_DIR})
target_link_libraries(broken_driver PRIVATE ${CMAKE_DL_LIBS})
target_sources(diagnostics PRIVATE broken_drivers.cpp doctor.cpp)
target_compile_definitions(diagnostics PRIVATE
  TOOLCHAIN="${CHIP_TOOLCHAIN_PREFIX}"
  BROKEN_DRIVER="$<TARGET_FILE:broken_driver>"
  UNUSABLE_DRIVER="$<TARGET_FILE:unusable_driver>")
chip_hip_program(intrinsics intrinsics.hip)
add_dependencies(diagnostics broken_driver intrinsics unusable_driver)
foreach(family doctor broken-drivers)
  add_test(NAME diagnostics/${family} COMMAND diagnostics "[${family}]")
  set_tests_properties(diagnostics/${family} PROPERTIES LABELS diagnostics TIMEOUT 600
    ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
endforeach()

# Ordinary programs on a PoCL that cannot link LLVM's intrinsics. It has PoCL's identity, so it needs
# a cache of its own.
file(STRINGS ${CHIP_TOOLCHAIN_PREFIX}/etc/OpenCL/vendors/pocl.icd pocl)
foreach(program reduction stencil lockstep_O3)
  chip_device_test(no-intrinsics/${program} LABELS diagnostics DRIVERS pocl COMMAND env
    OCL_ICD_VENDORS= OCL_ICD_FILENAMES=$<TARGET_FILE:broken_driver> BROKEN_DRIVER_WRAPS=${pocl}
    BROKEN_DRIVER_FAULT=unknown-intrinsics CHIP_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/no-intrinsics
    ${CHIP_TEST_BIN_DIR}/${program})
endforeach()
