# Puts upstream's headers in include/. They are copies, so that an installation stands alone.

# An older build folder has links to upstream's files, and nothing may be written through those.
file(GLOB entries ${PROJECT_BINARY_DIR}/include/*)
foreach(entry IN LISTS entries)
  if(IS_SYMLINK ${entry})
    file(REMOVE ${entry})
  endif()
endforeach()

# chip_upstream_headers(<folder or file>...): as they are.
function(chip_upstream_headers)
  list(TRANSFORM ARGN PREPEND ${CHIP_ROCM_PREFIX}/include/)
  file(COPY ${ARGN} DESTINATION ${PROJECT_BINARY_DIR}/include)
endfunction()

# chip_wrapped_headers(<template> <folder>...): these go to include/chip/upstream. In the place of
# each is a wrapper, which sets the macros that it reads and restores them afterwards.
function(chip_wrapped_headers template)
  set(include ${PROJECT_BINARY_DIR}/include)
  set(template ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${template})
  foreach(folder IN LISTS ARGN)
    file(COPY ${CHIP_ROCM_PREFIX}/include/${folder} DESTINATION ${include}/chip/upstream)
    file(GLOB_RECURSE headers RELATIVE ${CHIP_ROCM_PREFIX}/include
         ${CHIP_ROCM_PREFIX}/include/${folder}/*)
    list(FILTER headers INCLUDE REGEX "\\.(h|hpp|inl)$")
    foreach(header IN LISTS headers)
      configure_file(${template} ${include}/${header} @ONLY)
    endforeach()
  endforeach()
endfunction()

foreach(header repairs.h sizes.h)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${header}
                 ${PROJECT_BINARY_DIR}/include/chip/upstream/${header} COPYONLY)
endforeach()
chip_wrapped_headers(for_amd.h.in rocprim hipcub thrust hiprand)
chip_wrapped_headers(portable.h.in rocrand)
chip_upstream_headers(hipblas hipblas-common rocblas hipfft hipsparse hipsolver)
