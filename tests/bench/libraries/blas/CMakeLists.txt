if(NOT TARGET hipblas)
  return()
endif()
set(source ${CMAKE_CURRENT_SOURCE_DIR}/blas.cu)
add_custom_target(bench-blas
  COMMAND ${CHIP_BIN_DIR}/cucc -O2 -std=c++17 ${source} -o ${CHIP_TEST_BIN_DIR}/bench-blas -lhipblas
  VERBATIM)
add_dependencies(bench-blas chip hipblas)
if(CHIP_NVCC)
  add_custom_command(TARGET bench-blas POST_BUILD
    COMMAND ${CHIP_NVCC} -O2 -std=c++17 ${source} -o ${CHIP_TEST_BIN_DIR}/bench-cublas -lcublas
    VERBATIM)
endif()

set(openblas ${CHIP_OPENBLAS_DIR}/libopenblas.so.0)
if(EXISTS ${openblas})
  add_executable(bench-openblas EXCLUDE_FROM_ALL against_openblas.cpp)
  target_link_libraries(bench-openblas PRIVATE hipblas hipsolver ${openblas})
endif()
