set(fftw ${CHIP_ENVIRONMENTS}/fftw)
if(NOT TARGET hipfft OR NOT EXISTS ${fftw}/lib/libfftw3f_omp.so)
  return()
endif()
chip_hip_object(primitives bench_primitives primitives.hip -O3)
add_executable(bench-cpu-libraries EXCLUDE_FROM_ALL main.cpp ${primitives})
target_compile_options(bench-cpu-libraries PRIVATE -O3 -march=native -fopenmp
                       -Wno-deprecated-declarations)  # which the parallel mode uses
target_include_directories(bench-cpu-libraries SYSTEM PRIVATE ${fftw}/include)
target_link_libraries(bench-cpu-libraries PRIVATE hipfft hiprand hipsparse -fopenmp
                      ${fftw}/lib/libfftw3f.so ${fftw}/lib/libfftw3f_omp.so)
