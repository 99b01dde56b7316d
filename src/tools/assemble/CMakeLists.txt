add_executable(chip-assemble main.cpp)
target_link_libraries(chip-assemble PRIVATE chip_support)
set_target_properties(chip-assemble PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR}
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN/../../lib")
add_dependencies(CHIP chip-assemble)
add_dependencies(chip chip-assemble)
