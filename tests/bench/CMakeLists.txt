# The benchmarks call OpenCL and CUDA themselves for their baselines.
find_package(OpenCL REQUIRED)
find_program(CHIP_NVCC nvcc PATHS /usr/local/cuda/bin)

add_subdirectory(kernels)
add_subdirectory(host)
add_subdirectory(waves)
add_subdirectory(libraries/blas)
add_subdirectory(libraries/cpu)
add_subdirectory(libraries/gpu)

add_custom_target(benchmarks)
add_dependencies(benchmarks chip chip-kernels bench-kernels bench-host bench-waves)
