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
