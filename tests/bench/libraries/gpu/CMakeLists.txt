if(NOT TARGET hipblas)
  return()
endif()

# chip_library_benchmark(<name> <library>...): bench-<name>, and with an nvcc bench-<name>-nvidia.
function(chip_library_benchmark name)
  set(options -O2 -std=c++17 ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu)
  set(program ${CHIP_TEST_BIN_DIR}/bench-${name})
  list(TRANSFORM ARGN PREPEND hip OUTPUT_VARIABLE libraries)
  list(TRANSFORM ARGN PREPEND -lhip OUTPUT_VARIABLE ours)
  list(TRANSFORM ARGN PREPEND -lcu OUTPUT_VARIABLE theirs)
  add_custom_target(bench-${name} COMMAND ${CHIP_BIN_DIR}/cucc ${options} -o ${program} ${ours}
                    VERBATIM)
  add_dependencies(bench-${name} chip ${libraries})
  if(CHIP_NVCC)
    add_custom_command(TARGET bench-${name} POST_BUILD
      COMMAND ${CHIP_NVCC} -arch=native ${options} -o ${program}-nvidia ${theirs}
      VERBATIM)
  endif()
endfunction()

chip_library_benchmark(blas blas)
chip_library_benchmark(primitives)
chip_library_benchmark(math sparse rand fft)
