include(table.cmake)

add_library(CHIP SHARED
  array_copies.cpp
  arrays.cpp
  attributes.cpp
  call.cpp
  capture.cpp
  contexts.cpp
  copies.cpp
  copy_forms.cpp
  devices.cpp
  entry_points.cpp
  errors.cpp
  events.cpp
  executables.cpp
  graphs.cpp
  hints.cpp
  ipc.cpp
  launches.cpp
  memory.cpp
  memsets.cpp
  modules.cpp
  native.cpp
  node_editing.cpp
  old_properties.cpp
  other_nodes.cpp
  per_thread.cpp
  pointers.cpp
  pools.cpp
  properties.cpp
  registration.cpp
  streams.cpp
  texture_references.cpp
  textures.cpp
  transfer_nodes.cpp
  unsupported.cpp
  virtual_memory.cpp
  work_nodes.cpp)
target_include_directories(CHIP
  INTERFACE ${PROJECT_SOURCE_DIR}/include
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(CHIP PRIVATE chip_core)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
# The runtime outlives any library that loaded it: it has threads and exit handlers.
target_link_options(CHIP PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/second_names.ld
  LINKER:--version-script=${exports},--no-undefined-version,-Bsymbolic,-z,nodelete,-z,defs)
set_target_properties(CHIP PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CHIP_LIB_DIR}
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN"
  LINK_DEPENDS ${exports}
  CHIP_FUNCTIONS "${functions}")
add_dependencies(chip CHIP)

add_custom_target(api_support
  COMMAND ${CMAKE_COMMAND} -E copy api-support.md ${PROJECT_SOURCE_DIR}/docs/api-support.md)
