add_executable(chip-probe main.cpp)
target_link_libraries(chip-probe PRIVATE chip_core)
# It must find the loaders that libCHIP would, so it searches no folder of the toolchain's.
set_target_properties(chip-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR}
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN/../../lib")

set(kernels ${CHIP_DATA_DIR}/probe.co)
add_custom_command(
  OUTPUT ${kernels}
  COMMAND hipcc --genco -O2 ${CMAKE_CURRENT_SOURCE_DIR}/kernels.hip -o ${kernels}
  DEPENDS kernels.hip chip_compiler "$<TARGET_PROPERTY:chip_compiler,CHIP_FILES>"
  COMMENT "hipcc probe.co"
  VERBATIM)
add_custom_target(chip_probe_kernels DEPENDS ${kernels})
add_dependencies(chip-probe chip_probe_kernels)
add_dependencies(CHIP chip-probe)
add_dependencies(chip chip-probe)
