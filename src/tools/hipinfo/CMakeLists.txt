find_package(nlohmann_json 3 REQUIRED CONFIG)

add_library(chip_doctor STATIC
  check_cache.cpp check_device_nodes.cpp check_drivers.cpp check_settings.cpp check_toolchain.cpp
  fixes.cpp probe.cpp)
target_link_libraries(chip_doctor PUBLIC chip_core nlohmann_json::nlohmann_json)

add_executable(hipInfo listing.cpp main.cpp probe_child.cpp)
target_link_libraries(hipInfo PRIVATE CHIP chip_doctor)
# It must find the loaders that libCHIP would, so it searches no folder of the toolchain's.
set_target_properties(hipInfo PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CHIP_BIN_DIR}
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN/../lib")

set(kernels ${CHIP_DATA_DIR}/doctor.co)
add_custom_command(
  OUTPUT ${kernels}
  COMMAND hipcc --genco ${CMAKE_CURRENT_SOURCE_DIR}/kernels.hip -o ${kernels}
          $<$<BOOL:${CHIP_TEST_OFFLOAD_ARCH}>:--offload-arch=${CHIP_TEST_OFFLOAD_ARCH}>
  DEPENDS kernels.hip chip_compiler "$<TARGET_PROPERTY:chip_compiler,CHIP_FILES>"
  COMMENT "hipcc doctor.co"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(chip_doctor_kernels DEPENDS ${kernels})
add_dependencies(hipInfo chip_doctor_kernels)
add_dependencies(chip hipInfo)
