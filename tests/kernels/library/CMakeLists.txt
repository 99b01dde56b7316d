chip_kernel_tests(library atomics.hip clocks.hip fp8.hip integer_intrinsics.hip math.hip
                  narrow_floats.hip negations.hip rounding.hip special_functions.hip)

# For a source that needs options of its own.
function(library_test name source)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "" "FLAGS;DRIVERS")
  chip_hip_program(${name} ${source} ${test_FLAGS})
  chip_device_test(library/${name} COMMAND ${CHIP_TEST_BIN_DIR}/${name} LABELS library
                   DRIVERS ${test_DRIVERS})
endfunction()

library_test(fast_math fast_math.hip FLAGS -Xarch_device -ffast-math -Wno-nan-infinity-disabled)
library_test(denormals denormals.hip FLAGS -fgpu-flush-denormals-to-zero)

list(GET CHIP_TEST_DRIVERS 0 first_driver)
library_test(standard_library_11 standard_library.hip FLAGS -std=c++11 DRIVERS ${first_driver})
library_test(standard_library_14 standard_library.hip FLAGS -std=c++14 -D_GLIBCXX_ASSERTIONS
             DRIVERS ${first_driver})
library_test(standard_library_17 standard_library.hip FLAGS -std=c++17 -O0)
library_test(standard_library_20 standard_library.hip FLAGS -std=c++20 -O3)

add_executable(host_types host_types.cpp)
target_include_directories(host_types PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(host_types PROPERTIES CXX_STANDARD 11)
add_test(NAME library/host_types COMMAND host_types)
set_tests_properties(library/host_types PROPERTIES LABELS library)

find_program(CHIP_GXX g++)
if(CHIP_GXX)
  add_test(NAME library/host_types_gxx
           COMMAND ${CHIP_GXX} -std=c++11 -fsyntax-only -Wall -Wextra -Werror
                   -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/host_types.cpp)
  set_tests_properties(library/host_types_gxx PROPERTIES LABELS library)
endif()
