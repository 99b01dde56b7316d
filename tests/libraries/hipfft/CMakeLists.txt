# hipfft_test(<name> <program> [<argument>...]): every plan compiles its own kernels, so a default
# run takes the quick tests on intel-cpu, and only some drivers ever take the slow ones.
function(hipfft_test name program)
  set(drivers ${CHIP_TEST_DRIVERS})
  set(drivers_for_layouts "intel-cpu|pocl|system")
  set(drivers_for_lengths "intel-cpu|system")
  if(drivers_for_${name})
    list(FILTER drivers INCLUDE REGEX "^(${drivers_for_${name}})$")
  endif()
  foreach(driver IN LISTS drivers)
    set(labels libraries hipfft)
    if(NOT driver MATCHES "^(intel-cpu|system)$" OR drivers_for_${name})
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
