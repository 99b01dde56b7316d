# chip_unsupported_functions(<variable> <library> <source>...): generates the functions of upstream's
# headers that the sources lack, and docs/<library>-missing.md. Sets <variable> to their source.
# The library's api.h includes those headers, and gives the status for "not supported".
function(chip_unsupported_functions variable library)
  set(generator ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hipblas/entry_points.cmake)
  set(api ${CMAKE_CURRENT_SOURCE_DIR}/api.h)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/unsupported.cpp)
  set(page ${PROJECT_BINARY_DIR}/docs/${library}-missing.md)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  string(TOUPPER ${library}_EXPORT export)
  # The generator looks for definitions in one file, and knows a status by the name of its type.
  add_custom_command(
    OUTPUT ${source} ${page}
    COMMAND ${CMAKE_CXX_COMPILER} -x c++-header -E -P -D${export}=EXPORTED -D${library}Result=Status
            -I${CHIP_ROCM_PREFIX}/include -I${PROJECT_SOURCE_DIR}/include
            -I${PROJECT_BINARY_DIR}/include ${api} -o declarations.txt
    COMMAND ${CMAKE_COMMAND} -E cat ${ARGN} > api.cpp
    COMMAND ${CMAKE_COMMAND} -Dlibrary=${library} -Dfolder=${CMAKE_CURRENT_BINARY_DIR}
            -Droutines=${api} -Ddeclarations=declarations.txt -Dsource=${source} -Dpage=${page}
            -P ${generator}
    DEPENDS ${generator} ${api} ${ARGN}
    COMMENT "Writing the functions that ${library} lacks"
    VERBATIM)
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-O0;-Wno-unused-parameter")
  set(${variable} ${source} PARENT_SCOPE)
endfunction()
