# The build folder is laid out like an installation; src/support/paths.h finds its way around it.
set(CHIP_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(CHIP_LIB_DIR ${PROJECT_BINARY_DIR}/lib)
set(CHIP_DATA_DIR ${PROJECT_BINARY_DIR}/lib/chip)
set(CHIP_LIBEXEC_DIR ${PROJECT_BINARY_DIR}/libexec/chip)
file(MAKE_DIRECTORY ${CHIP_BIN_DIR} ${CHIP_DATA_DIR} ${CHIP_LIBEXEC_DIR})

# RUNPATH, unlike RPATH, does not steer the search for the drivers that libCHIP opens.
add_link_options(LINKER:--enable-new-dtags)

# chip_compiler is what hipcc needs to compile; chip adds what programs need to run.
add_custom_target(chip_compiler)
add_custom_target(chip ALL)
add_dependencies(chip chip_compiler)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} include/*)
list(TRANSFORM headers PREPEND ${PROJECT_BINARY_DIR}/ OUTPUT_VARIABLE CHIP_HEADERS)
list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/)
list(APPEND CHIP_HEADERS ${PROJECT_BINARY_DIR}/include/chip/hide_macros.h
                         ${PROJECT_BINARY_DIR}/include/chip/restore_macros.h)
add_custom_command(
  OUTPUT ${CHIP_HEADERS}
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Dbuild=${PROJECT_BINARY_DIR}
          -P ${PROJECT_SOURCE_DIR}/cmake/CopyHeaders.cmake
  DEPENDS ${headers} ${PROJECT_SOURCE_DIR}/cmake/CopyHeaders.cmake
  COMMENT "Copying the headers"
  VERBATIM)
add_custom_target(chip_headers DEPENDS ${CHIP_HEADERS})
add_dependencies(chip_compiler chip_headers)

# Programs and drivers from a private prefix need its C++, OpenMP and compression libraries, which
# the system may lack or have only older. With -L, an older g++ links against them too.
if(CHIP_TOOLCHAIN_PREFIX)
  foreach(library libstdc++.so libstdc++.so.6 libgcc_s.so.1 libomp.so libz.so.1 libzstd.so.1)
    file(CREATE_LINK ${CHIP_TOOLCHAIN_PREFIX}/lib/${library} ${CHIP_LIB_DIR}/${library} SYMBOLIC)
  endforeach()
  set(CMAKE_BUILD_RPATH ${CHIP_LIB_DIR})
endif()

# For the libraries that users link to. A program that reaches one through a library of its own gets
# no -L from us, and its g++ may be older than the toolchain's.
function(chip_embed_cxx_library target)
  if(CHIP_TOOLCHAIN_PREFIX)
    target_link_options(${target} PRIVATE -static-libstdc++
                        LINKER:--exclude-libs,libstdc++.a,--gc-sections)
  endif()
endfunction()
