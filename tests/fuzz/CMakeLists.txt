add_executable(generate_kernels generate.cpp main.cpp model.cpp print.cpp)
target_include_directories(generate_kernels PRIVATE ${PROJECT_SOURCE_DIR}/src)

# fuzz_program(<name> <first seed> <kernels>)
function(fuzz_program name first count)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.hip)
  add_custom_command(OUTPUT ${source} COMMAND generate_kernels ${first} ${count} ${source}
                     DEPENDS generate_kernels VERBATIM)
  chip_kernel_tests(warps ${source})
endfunction()

fuzz_program(random_kernels 1 16)
# A loop with two entries inside another, which NVIDIA's driver gets wrong.
fuzz_program(nested_irreducible_loop 2849 1)

set(source ${CMAKE_CURRENT_BINARY_DIR}/random_waves.hip)
add_custom_command(OUTPUT ${source} COMMAND generate_kernels 1 8 ${source} 64
                   DEPENDS generate_kernels VERBATIM)
chip_hip_program(random_waves ${source} --offload-arch=gfx90a)
chip_device_test(amd/random_waves COMMAND ${CHIP_TEST_BIN_DIR}/random_waves LABELS amd)

# These are generated and compiled within the test, so that no build pays for them.
set(drivers ${CHIP_TEST_DRIVERS})
list(FILTER drivers INCLUDE REGEX "^(pocl|intel-cpu)$")
if(drivers)
  foreach(first 100 150 200 250)
    add_test(NAME fuzz/from_${first}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR} ${first} 50 ${drivers})
    set_tests_properties(fuzz/from_${first} PROPERTIES LABELS "fuzz;full" TIMEOUT 1200)
  endforeach()
endif()
