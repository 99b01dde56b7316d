chip_tool_test(libraries/packages LABELS libraries packaging COMMAND
  ${CMAKE_CURRENT_SOURCE_DIR}/packages.sh ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND})
