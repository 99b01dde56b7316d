add_executable(runtime_unit address_map.cpp imports.cpp selection.cpp)
target_link_libraries(runtime_unit PRIVATE chip_core Catch2::Catch2WithMain)
add_test(NAME unit/runtime COMMAND runtime_unit)

add_test(NAME unit/api-support-page COMMAND ${CMAKE_COMMAND} -E compare_files
         ${PROJECT_BINARY_DIR}/src/api/api-support.md ${PROJECT_SOURCE_DIR}/docs/api-support.md)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME unit/layering COMMAND ${Python3_EXECUTABLE}
         ${CMAKE_CURRENT_SOURCE_DIR}/layering.py ${PROJECT_SOURCE_DIR}/src)
set_tests_properties(unit/runtime unit/layering unit/api-support-page PROPERTIES LABELS unit)

# The rest needs the loaders and the driver that scripts/setup installs.
if(NOT CHIP_TOOLCHAIN_PREFIX)
  return()
endif()

add_library(unusable_driver MODULE unusable_driver.cpp)
target_include_directories(unusable_driver SYSTEM PRIVATE ${CHIP_OPENCL_INCLUDE_DIR})

target_sources(runtime_unit PRIVATE discovery.cpp ptx_assembler.cpp)
target_compile_definitions(runtime_unit PRIVATE
  TOOLCHAIN="${CHIP_TOOLCHAIN_PREFIX}"
  KHRONOS_LOADER="${CHIP_TOOLCHAIN_PREFIX}/../khronos-loader/targets/x86_64-linux/lib/libOpenCL.so.1"
  PTX_ASSEMBLER_FOLDER="${CHIP_ENVIRONMENTS}/ptx-assembler/cuda-compat"
  UNUSABLE_DRIVER="$<TARGET_FILE:unusable_driver>"
  SCENARIOS="$<TARGET_FILE:conformance_scenarios>")
add_dependencies(runtime_unit unusable_driver conformance_scenarios)
set_tests_properties(unit/runtime PROPERTIES
  ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
