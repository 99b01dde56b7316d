# rocPRIM, hipCUB, rocThrust and the RAND device APIs. Their kernels are large, and slow to build
# for a CPU, so few pairs of a program and a driver run by default.

# primitives_test(<source> <architecture, or none> <chip_device_test's argument>...)
function(primitives_test source architecture)
  cmake_path(GET source STEM name)
  set(compiler hipcc)
  if(source MATCHES "\\.cu$")
    set(compiler cucc)
  endif()
  set(options)
  if(NOT architecture STREQUAL none)
    set(options --offload-arch=${architecture})
  endif()
  chip_device_test(libraries/${name}_${architecture}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile_and_run.sh ${PROJECT_BINARY_DIR} ${compiler}
            ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${options}
    LABELS libraries ${ARGN})
endfunction()

# The driver that builds kernels fastest, and the machine's own.
set(quick ${CHIP_TEST_DRIVERS})
set(others)
if(intel-cpu IN_LIST quick)
  list(FILTER quick INCLUDE REGEX "^(intel-cpu|system)$")
  set(others ${CHIP_TEST_DRIVERS})
  list(FILTER others INCLUDE REGEX "^(pocl|ze-sim)$")
endif()

primitives_test(blocks.hip none DRIVERS ${quick} ${others})
primitives_test(blocks.hip gfx1030 DRIVERS ${quick})
primitives_test(blocks.hip gfx90a DRIVERS ${quick})
primitives_test(cuda_names.cu none DRIVERS ${quick})
primitives_test(thrust.hip none DRIVERS ${quick})
primitives_test(thrust.hip gfx1030 full DRIVERS ${quick})
primitives_test(thrust.hip gfx90a full DRIVERS ${quick})
primitives_test(algorithms.hip none full DRIVERS ${quick})
if(others)
  primitives_test(thrust.hip none full DRIVERS ${others})
endif()

add_test(NAME libraries/first_header
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/first_header.sh ${PROJECT_BINARY_DIR})
set_tests_properties(libraries/first_header PROPERTIES LABELS libraries)
