chip_library(rocrand 1 api.cpp discrete.cpp generator.cpp tables.cpp engines.hip mt19937.hip
             mtgp32.hip sobol.hip)
target_link_libraries(rocrand PRIVATE ${CMAKE_DL_LIBS})

# Some tables are in upstream's library alone, and in none of its headers.
set(prefixes ${CHIP_ROCM_PREFIX} ${PROJECT_SOURCE_DIR}/.env/rocrand/usr)
list(TRANSFORM prefixes APPEND /lib/librocrand.so.1 OUTPUT_VARIABLE plain)
list(TRANSFORM prefixes APPEND /lib/x86_64-linux-gnu/librocrand.so.1 OUTPUT_VARIABLE debian)
file(GLOB upstream CONFIGURE_DEPENDS ${plain} ${debian})
if(NOT upstream)
  return()
endif()
list(GET upstream 0 upstream)
set(tables mt19937_jump sobol32_direction_vectors scrambled_sobol32_direction_vectors
           sobol64_direction_vectors scrambled_sobol64_direction_vectors)
list(TRANSFORM tables PREPEND ${CHIP_DATA_DIR}/rocrand/)
add_custom_command(
  OUTPUT ${tables}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/extract_tables.sh ${LLVM_TOOLS_BINARY_DIR} ${upstream} ${tables}
  DEPENDS extract_tables.sh ${upstream}
  COMMENT "Copying rocRAND's tables"
  VERBATIM)
target_sources(rocrand PRIVATE ${tables})
