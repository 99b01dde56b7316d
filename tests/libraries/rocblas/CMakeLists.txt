add_executable(rocblas_behaviour behaviour.cpp)
target_include_directories(rocblas_behaviour PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(rocblas_behaviour PRIVATE rocblas)
chip_blas_test(rocblas/behaviour rocblas ${CHIP_TEST_BIN_DIR}/rocblas_behaviour)

if(TARGET blas_routines)
  chip_blas_test(rocblas/routines "rocblas;full" ${CHIP_TEST_BIN_DIR}/blas_routines rocblas sz)
endif()
