# hipfft_test(<name> <program> [<argument>...]): only intel-cpu runs it by default, as every plan
# compiles its own kernels.
function(hipfft_test name program)
  foreach(driver IN LISTS CHIP_TEST_DRIVERS)
    set(labels libraries hipfft)
    if(NOT driver MATCHES "^(intel-cpu|system)$" OR name MATCHES "layouts|lengths")
      list(APPEND labels full)
    endif()
    chip_device_test(hipfft/${name} COMMAND ${CHIP_TEST_BIN_DIR}/${program} ${ARGN} DRIVERS ${driver}
                     LABELS ${labels})
  endforeach()
endfunction()

add_executable(hipfft_plans plans.cpp)
target_include_directories(hipfft_plans PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(hipfft_plans PRIVATE -O0)
target_link_libraries(hipfft_plans PRIVATE hipfft pthread)
hipfft_test(plans hipfft_plans)

set(program ${CHIP_TEST_BIN_DIR}/hipfft_cuda_names)
add_custom_command(
  OUTPUT ${program}
  COMMAND ${CHIP_BIN_DIR}/cucc -std=c++20 -I${PROJECT_SOURCE_DIR}/tests
          ${CMAKE_CURRENT_SOURCE_DIR}/cuda_names.cu -lhipfft -o ${program}
  DEPENDS cuda_names.cu chip hipfft ${CHIP_HEADERS}
  COMMENT "cucc hipfft_cuda_names"
  VERBATIM)
add_custom_target(hipfft_cuda_tests ALL DEPENDS ${program})
hipfft_test(cuda_names hipfft_cuda_names)

set(fftw ${CHIP_ENVIRONMENTS}/fftw)
if(EXISTS ${fftw}/installed.txt)
  add_executable(hipfft_transforms transforms.cpp)
  target_include_directories(hipfft_transforms PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_include_directories(hipfft_transforms SYSTEM PRIVATE ${fftw}/include)
  target_compile_options(hipfft_transforms PRIVATE -O0)
  target_link_libraries(hipfft_transforms PRIVATE hipfft ${fftw}/lib/libfftw3.so)
  foreach(group basic layouts lengths)
    hipfft_test(${group} hipfft_transforms ${group})
  endforeach()
endif()
