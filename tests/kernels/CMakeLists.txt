add_executable(chip-kernels chip_kernels.cpp)
target_link_libraries(chip-kernels PRIVATE chip_code)
set_target_properties(chip-kernels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR})

foreach(folder acceptance language scale warps)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.hip)
  chip_kernel_tests(${folder} ${sources})
endforeach()
chip_device_test(language/neighbours_tuned
  COMMAND env CHIP_TUNE=eager ${CHIP_TEST_BIN_DIR}/neighbours_O3 LABELS language)
add_subdirectory(amd)
add_subdirectory(library)
