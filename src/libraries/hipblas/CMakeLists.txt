# chip_blas_entry_points(<variable> <library> <routines' header>): generates the library's C functions
# from upstream's header, and docs/<library>-missing.md. Sets <variable> to their source.
function(chip_blas_entry_points variable library routines)
  set(generator ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/entry_points.cmake)
  set(header ${CHIP_ROCM_PREFIX}/include/${library}/${library}.h)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp)
  set(page ${PROJECT_BINARY_DIR}/docs/${library}-missing.md)
  string(TOUPPER ${library}_EXPORT export)
  add_custom_command(
    OUTPUT ${source} ${page} declarations.txt
    COMMAND ${CMAKE_CXX_COMPILER} -x c -std=c2x -E -P -D${export}=EXPORTED -I${CHIP_ROCM_PREFIX}/include
            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_BINARY_DIR}/include ${header}
            -o declarations.txt
    COMMAND ${CMAKE_COMMAND} -Dlibrary=${library} -Dfolder=${CMAKE_CURRENT_SOURCE_DIR}
            -Droutines=${routines} -Ddeclarations=declarations.txt -Dsource=${source} -Dpage=${page}
            -P ${generator}
    DEPENDS ${generator} ${header} ${routines} api.cpp
    COMMENT "Writing the entry points of ${library}"
    VERBATIM)
  # Thousands of functions that each make one call are not worth the time to optimise.
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-O0;-Wno-unused-parameter")
  set(${variable} ${source} PARENT_SCOPE)
endfunction()

chip_upstream_headers(hipblas hipblas-common)
chip_blas_entry_points(entry_points hipblas ${CMAKE_CURRENT_SOURCE_DIR}/routines/routines.h)

set(cublas_names ${PROJECT_BINARY_DIR}/include/chip/cuda/names/cublas.h)
add_custom_command(
  OUTPUT ${cublas_names}
  COMMAND ${CMAKE_COMMAND} -Ddeclarations=declarations.txt -Doutput=${cublas_names}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/cublas_names.cmake
  DEPENDS cublas_names.cmake ${CMAKE_CURRENT_BINARY_DIR}/declarations.txt
  COMMENT "Writing cuBLAS's names"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp cpu/*.cpp routines/*.cpp kernels/*.hip)
chip_library(hipblas 2 api.cpp ${entry_points} ${sources} ${cublas_names})
target_link_libraries(hipblas PRIVATE ${CMAKE_DL_LIBS} pthread)

# The glob has CMake run again when scripts/libraries installs it.
file(GLOB openblas CONFIGURE_DEPENDS ${CHIP_OPENBLAS_DIR}/libopenblas.so.0)
file(REMOVE ${CHIP_DATA_DIR}/openblas)
if(openblas)
  file(CREATE_LINK ${CHIP_OPENBLAS_DIR} ${CHIP_DATA_DIR}/openblas SYMBOLIC)
endif()
