chip_hip_object(kernels code_kernels kernels.hip --cuda-device-only --offload-arch=sm_80)
add_custom_target(code_kernels DEPENDS ${kernels})

add_executable(code_unit code_object.cpp disk_cache.cpp message_reader.cpp signature.cpp)
target_link_libraries(code_unit PRIVATE chip_code Catch2::Catch2WithMain)
target_compile_definitions(code_unit PRIVATE KERNELS="${kernels}")
add_dependencies(code_unit code_kernels)
add_test(NAME unit/code COMMAND code_unit)
set_tests_properties(unit/code PROPERTIES LABELS unit)
