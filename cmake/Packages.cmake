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
