chip_hip_object(jobs plain_jobs jobs.hip -O3)
add_executable(bench-plain main.cpp ../measure.cpp ${jobs})
target_link_libraries(bench-plain PRIVATE CHIP ${CMAKE_DL_LIBS})

add_library(bench-plain-openmp MODULE jobs.hip)
set_source_files_properties(jobs.hip PROPERTIES LANGUAGE CXX)
set_target_properties(bench-plain-openmp PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CHIP_TEST_BIN_DIR} CXX_VISIBILITY_PRESET default)
# Multiply-adds are fused as in device code.
target_compile_options(bench-plain-openmp PRIVATE -O3 -march=native -fopenmp -ffp-contract=fast)
target_link_libraries(bench-plain-openmp PRIVATE -fopenmp)
add_dependencies(bench-plain bench-plain-openmp)

chip_cuda_baseline(bench-plain jobs.hip kernels.h launch.h plain.h)

# A test of the results only: speed is never a test.
chip_device_test(bench/plain COMMAND ${CHIP_TEST_BIN_DIR}/bench-plain --check)
chip_device_test(bench/plain_tuned
  COMMAND env CHIP_TUNE=eager ${CHIP_TEST_BIN_DIR}/bench-plain --check)
