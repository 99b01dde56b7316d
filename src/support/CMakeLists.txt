add_library(chip_support STATIC
  build_id.cpp cores.cpp crash_note.cpp descriptor.cpp fatal_signals.cpp files.cpp imports.cpp
  loader_lock.cpp log.cpp memory_mappings.cpp paths.cpp process.cpp
  process_state.cpp readable_memory.cpp settings.cpp)
target_include_directories(chip_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(chip_support PUBLIC ${CMAKE_DL_LIBS} pthread)
