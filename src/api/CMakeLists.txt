include(table.cmake)

add_library(CHIP SHARED
  call.cpp
  devices/contexts.cpp
  devices/devices.cpp
  devices/old_properties.cpp
  devices/properties.cpp
  entry_points.cpp
  errors.cpp
  graphs/capture.cpp
  graphs/executables.cpp
  graphs/graphs.cpp
  graphs/other_nodes.cpp
  graphs/transfer_nodes.cpp
  graphs/work_nodes.cpp
  interop/ipc.cpp
  interop/native.cpp
  kernels/launches.cpp
  kernels/modules.cpp
  kernels/registration.cpp
  memory/allocations.cpp
  memory/array_copies.cpp
  memory/copies.cpp
  memory/hints.cpp
  memory/memsets.cpp
  memory/pointers.cpp
  memory/pools.cpp
  memory/virtual_memory.cpp
  per_thread.cpp
  streams/events.cpp
  streams/streams.cpp
  textures/arrays.cpp
  textures/texture_references.cpp
  textures/textures.cpp
  unsupported.cpp)
target_include_directories(CHIP
  INTERFACE ${PROJECT_SOURCE_DIR}/include
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(CHIP PRIVATE chip_core)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
# The runtime outlives any library that loaded it: it has threads and exit handlers.
target_link_options(CHIP PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/second_names.ld
  LINKER:--version-script=${exports},--no-undefined-version,-Bsymbolic,-z,nodelete,-z,defs)
chip_embed_cxx_library(CHIP)
set_target_properties(CHIP PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CHIP_LIB_DIR}
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN"
  LINK_DEPENDS ${exports}
  CHIP_FUNCTIONS "${functions}")
add_dependencies(chip CHIP)

add_custom_target(api_support
  COMMAND ${CMAKE_COMMAND} -E copy api-support.md ${PROJECT_SOURCE_DIR}/docs/api-support.md)
