chip_hip_object(hip_launches level_zero_hip_launches hip_launches.hip -O2)
add_executable(chip-bench-level-zero main.cpp ../measure.cpp ${hip_launches})
target_link_libraries(chip-bench-level-zero PRIVATE CHIP chip_level_zero contract_images)
