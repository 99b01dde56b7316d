# Run by `cmake --install`, with `build` set. It copies the device code in lib/chip, and makes the
# build folder's links again. One into the installation is made relative, so that it can be moved.
cmake_policy(VERSION 3.25)
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
file(GLOB_RECURSE files RELATIVE ${build} ${build}/bin/* ${build}/lib/* ${build}/libexec/*
     ${build}/llvm/*)
foreach(file IN LISTS files)
  cmake_path(APPEND prefix ${file} OUTPUT_VARIABLE installed)
  cmake_path(GET installed PARENT_PATH folder)
  if(NOT IS_SYMLINK ${build}/${file})
    if(file MATCHES "^lib/chip/" AND NOT file MATCHES "\\.(so|d)$")
      file(INSTALL ${build}/${file} DESTINATION ${folder})
    endif()
    continue()
  endif()

  file(READ_SYMLINK ${build}/${file} target)
  if(target STREQUAL installed)
    continue()  # the toolchain is in the same prefix, as in the conda package
  endif()
  cmake_path(IS_PREFIX prefix ${target}/ NORMALIZE is_inside)
  if(is_inside)
    cmake_path(RELATIVE_PATH target BASE_DIRECTORY ${folder})
  endif()
  message(STATUS "Linking: $ENV{DESTDIR}${installed}")
  file(MAKE_DIRECTORY $ENV{DESTDIR}${folder})
  file(CREATE_LINK ${target} $ENV{DESTDIR}${installed} SYMBOLIC)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${installed})
endforeach()
