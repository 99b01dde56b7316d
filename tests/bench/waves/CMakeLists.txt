chip_hip_object(waves bench_waves waves.hip -O3 --offload-arch=gfx90a)
add_executable(bench-waves ${waves} ../measure.cpp)
target_link_libraries(bench-waves PRIVATE CHIP)
