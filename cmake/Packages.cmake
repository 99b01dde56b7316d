# What build systems look for: the CMake packages and the pkg-config file. None names a path.
include(CMakePackageConfigHelpers)

file(STRINGS include/hip/hip_version.h hip_version REGEX "define HIP_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM hip_version REPLACE ".* " "")
list(JOIN hip_version . hip_version)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR}/package cmake/package/*/*.cmake)
foreach(file IN LISTS files)
  configure_file(cmake/package/${file} ${CHIP_LIB_DIR}/cmake/${file} COPYONLY)
endforeach()
file(CONFIGURE OUTPUT ${CHIP_LIB_DIR}/cmake/hip/hip-llvm-version.cmake
     CONTENT "set(_HIP_LLVM_VERSION ${LLVM_VERSION_MAJOR})\n")
foreach(package hip hip-lang hiprtc)
  write_basic_package_version_file(${CHIP_LIB_DIR}/cmake/${package}/${package}-config-version.cmake
    VERSION ${hip_version} COMPATIBILITY AnyNewerVersion)
endforeach()
configure_file(cmake/package/hip.pc.in ${CHIP_LIB_DIR}/pkgconfig/hip.pc @ONLY)

# The packages of ROCm's libraries are there even when the libraries are not, to say what to do.
function(chip_write_rocm_package name)
  set(target ${CHIP_${name}_TARGET})
  set(targets ${target})
  list(JOIN CHIP_${name}_NEEDS " " needs)
  list(JOIN CHIP_${name}_LINKS " " links)
  string(TOUPPER ${name} upper_name)
  set(file)
  set(proof include/${CHIP_${name}_FOLDER})
  if(name IN_LIST CHIP_ROCM_LIBRARIES)
    set(file lib${name}.so.${CHIP_${name}_SONAME})
    set(proof lib/${file})
  endif()

  set(extras)
  if(name STREQUAL rocprim)
    string(APPEND targets " roc::rocprim_hip")
    string(CONCAT extras "  add_library(roc::rocprim_hip INTERFACE IMPORTED)\n"
           "  target_link_libraries(roc::rocprim_hip INTERFACE roc::rocprim hip::device)\n")
  elseif(name MATCHES "rand$")
    # ROCm's targets let programs leave the folder out, as in <hiprand_kernel.h>.
    set(extras "  target_include_directories(${target} INTERFACE \"\${_HIP_ROOT}/include/${name}\")\n")
  endif()

  set(stem ${CHIP_LIB_DIR}/cmake/${name}/${name}-config)
  configure_file(cmake/package/library-config.cmake.in ${stem}.cmake @ONLY)
  if(CHIP_${name}_VERSION)
    write_basic_package_version_file(${stem}-version.cmake
      VERSION ${CHIP_${name}_VERSION} COMPATIBILITY SameMajorVersion)
  endif()
endfunction()
foreach(name IN LISTS CHIP_ROCM_PACKAGES)
  chip_write_rocm_package(${name})
endforeach()
